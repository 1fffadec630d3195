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

heddle_add_subdirectories()
