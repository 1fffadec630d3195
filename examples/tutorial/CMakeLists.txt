add_executable(tutorial main.cpp sample.cpp)
target_link_libraries(tutorial PRIVATE heddle::compiled)
heddle_own_target(tutorial)
add_test(NAME tutorial COMMAND tutorial)
set_tests_properties(tutorial PROPERTIES PASS_REGULAR_EXPRESSION
  "^5:3: error: 'workgroupBarrier' must only be called from uniform control flow.*kernel void .*clamp\\(.*thread_id. \\+ 3u., 0, 7\\)")
