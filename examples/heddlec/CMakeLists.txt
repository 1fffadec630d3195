find_package(CLI11 CONFIG REQUIRED)

file(GLOB passes CONFIGURE_DEPENDS passes/*.cpp)
add_executable(heddlec command_line.cpp driver.cpp files.cpp inputs.cpp main.cpp msl_info.cpp
               outputs.cpp passes.cpp plan.cpp reporter.cpp watcher.cpp ${passes})
target_link_libraries(heddlec PRIVATE heddle::compiled CLI11::CLI11)
target_compile_definitions(heddlec PRIVATE HEDDLEC_VERSION="${PROJECT_VERSION}")
heddle_own_target(heddlec)

if(TARGET heddle_glslang)
  target_sources(heddlec PRIVATE glsl_input.cpp)
  target_link_libraries(heddlec PRIVATE heddle_glslang)
  target_compile_definitions(heddlec PRIVATE HEDDLEC_READS_GLSL)
else()
  target_sources(heddlec PRIVATE glsl_missing.cpp)
endif()
