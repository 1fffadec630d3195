add_executable(tutorial main.cpp)
target_link_libraries(tutorial PRIVATE heddle::heddle)
heddle_own_target(tutorial)
