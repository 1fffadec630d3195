if(NOT TARGET heddle_glslang)
  return()
endif()

# The tests call this too.
add_library(glsl_translation STATIC translate.cpp)
target_include_directories(glsl_translation PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(glsl_translation PUBLIC heddle_glslang heddle::compiled)
heddle_own_target(glsl_translation)

add_executable(glsl_translate main.cpp)
target_link_libraries(glsl_translate PRIVATE glsl_translation)
heddle_own_target(glsl_translate)
