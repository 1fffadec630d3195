find_package(Catch2 CONFIG REQUIRED)

add_library(heddle_test_support STATIC support/main.cpp)
target_include_directories(heddle_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(heddle_test_support PUBLIC heddle Catch2::Catch2)
target_compile_definitions(heddle_test_support PUBLIC HEDDLE_CATCH_MAJOR=${Catch2_VERSION_MAJOR})
heddle_own_target(heddle_test_support)

# Makes the program test_FOLDER from the folder's *_test.cpp files, linked with the arguments. The
# files are compiled as one, because they instantiate the same templates.
function(heddle_add_tests)
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME area)
  file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
  add_executable(test_${area} ${sources})
  target_link_libraries(test_${area} PRIVATE heddle_test_support ${ARGN})
  set_target_properties(test_${area} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  heddle_own_target(test_${area})
  add_test(NAME ${area} COMMAND test_${area} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

# Runs tests/metal/AREA_test.py, with the arguments as more of its environment. The caller has found
# Python and HEDDLE_CLANG.
function(heddle_add_metal_test area)
  add_test(NAME metal_${area}
           COMMAND ${CMAKE_COMMAND} -E env HEDDLEC=$<TARGET_FILE:heddlec> ${ARGN}
                   HEDDLE_CLANG=${HEDDLE_CLANG} HEDDLE_METAL_CACHE=${PROJECT_BINARY_DIR}/metal
                   ${Python3_EXECUTABLE} -B -m unittest ${area}_test
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tests/metal)
endfunction()

function(heddle_skip_test name reason)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "Skipped: ${reason}")
  set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped")
endfunction()

heddle_add_subdirectories()
