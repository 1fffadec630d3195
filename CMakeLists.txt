cmake_minimum_required(VERSION 3.22)
project(heddle VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Shader compiler algorithms that run on your own AST")

option(HEDDLE_BUILD_EXAMPLES "Build heddlec and the examples" ${PROJECT_IS_TOP_LEVEL})
option(HEDDLE_BUILD_TESTS "Build the tests" OFF)
option(HEDDLE_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(HEDDLE_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(HEDDLE_WARNINGS_AS_ERRORS "Fail Heddle's own targets on a warning" OFF)

include(cmake/targets.cmake)
find_package(Boost 1.81 CONFIG REQUIRED)

add_library(heddle INTERFACE)
add_library(heddle::heddle ALIAS heddle)
target_include_directories(heddle INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(heddle INTERFACE cxx_std_20)
target_link_libraries(heddle INTERFACE Boost::headers)
if(NOT PROJECT_IS_TOP_LEVEL)
  # A consumer's warning flags are for its own code.
  set_target_properties(heddle PROPERTIES INTERFACE_SYSTEM_INCLUDE_DIRECTORIES
                                          $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
endif()

include(cmake/heddle-build.cmake)
heddle_add_compiled_targets(${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/cmake/embed)
heddle_own_target(heddle_compiled)
heddle_own_target(heddle_embed)

if(HEDDLE_BUILD_EXAMPLES OR HEDDLE_BUILD_TESTS OR HEDDLE_BUILD_BENCHMARKS)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  include(cmake/glslang.cmake)
  add_subdirectory(examples)
endif()
if(HEDDLE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(HEDDLE_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
if(HEDDLE_INSTALL)
  include(cmake/install.cmake)
endif()
