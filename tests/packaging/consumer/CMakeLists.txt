# A project that uses Heddle by the route that ROUTE names.
cmake_minimum_required(VERSION 3.22)
project(consumer CXX)
add_compile_options(-Wall -Wextra -Werror)

if(ROUTE STREQUAL "fetch_content")
  include(FetchContent)
  FetchContent_Declare(heddle GIT_REPOSITORY ${HEDDLE_LOCATION} GIT_TAG main)
  FetchContent_MakeAvailable(heddle)
elseif(ROUTE STREQUAL "subdirectory")
  add_subdirectory(${HEDDLE_LOCATION} heddle)
else()
  find_package(heddle 0.1 REQUIRED)
endif()

add_executable(count count.cpp)
target_link_libraries(count PRIVATE heddle::heddle)

# The whole compiler takes a minute to build, so only one route does that.
if(ROUTE STREQUAL "install")
  add_executable(translate translate.cpp)
  target_link_libraries(translate PRIVATE heddle::compiled)
  add_executable(game game.cpp)
  heddle_add_shaders(game FILES scale.wgsl)
  heddle_add_shaders(game FILES dots.wgsl NAMESPACE points
                     OPTIONS --point-size --vertex-buffer stride=8,0=float32x2@0)
  heddle_add_shaders(game FILES dots.wgsl NAMESPACE web FORMAT wgsl MINIFY)
endif()
