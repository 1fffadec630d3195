foreach(route install archive pkg_config fetch_content subdirectory)
  add_test(NAME packaging.${route}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/consume ${route} ${PROJECT_SOURCE_DIR}
                   ${PROJECT_BINARY_DIR} ${CMAKE_CXX_COMPILER})
  set_tests_properties(packaging.${route} PROPERTIES LABELS packaging)
endforeach()
set_tests_properties(packaging.install packaging.archive packaging.pkg_config
                     PROPERTIES RESOURCE_LOCK install_manifest)

# The consumer's files are also built here, so that the warnings and linters see them.
add_executable(packaging_game consumer/game.cpp)
heddle_add_shaders(packaging_game FILES consumer/scale.wgsl)
heddle_add_shaders(packaging_game FILES consumer/dots.wgsl NAMESPACE points
                   OPTIONS --point-size --vertex-buffer stride=8,0=float32x2@0)
heddle_add_shaders(packaging_game FILES consumer/dots.wgsl NAMESPACE web FORMAT wgsl MINIFY)
heddle_own_target(packaging_game)
add_library(packaging_translate OBJECT consumer/translate.cpp consumer/count.cpp)
set_target_properties(packaging_translate PROPERTIES UNITY_BUILD OFF)
target_link_libraries(packaging_translate PRIVATE heddle::compiled)
heddle_own_target(packaging_translate)

if(TARGET heddle::glslang)
  add_library(packaging_glsl OBJECT glsl/embedded.cpp)
  heddle_add_shaders(packaging_glsl FILES glsl/blur.comp INCLUDE_DIRECTORIES glsl/include
                     DEFINITIONS WIDTH=32)
  heddle_own_target(packaging_glsl)
endif()
