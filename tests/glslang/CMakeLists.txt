if(NOT TARGET heddle_glslang)
  return()
endif()

set(need QUIET)
if(HEDDLE_REQUIRE_GLSLANG)
  set(need REQUIRED)
endif()

find_package(SPIRV-Tools CONFIG ${need})
find_package(Vulkan ${need})
if(NOT Vulkan_FOUND)
  message(STATUS "Vulkan was not found: the glslang tests are left out")
  return()
endif()

heddle_add_tests(heddle_glslang heddle::compiled heddle_random_programs Vulkan::Vulkan)
target_sources(test_glslang PRIVATE translate.cpp vulkan_runner.cpp)
# Each shader runs once, so the driver's optimiser and its cache on disk would only cost time.
set(mesa_settings GALLIVM_PERF=nopt MESA_SHADER_CACHE_DISABLE=true)
set_tests_properties(glslang PROPERTIES ENVIRONMENT "${mesa_settings}")

# MSL runs on the stand-in in tests/metal.
find_package(Python3 3.10 COMPONENTS Interpreter ${need})
find_program(HEDDLE_CLANG NAMES $ENV{HEDDLE_CLANG} clang++-19 clang++)
if(Python3_Interpreter_FOUND AND HEDDLE_CLANG)
  set(settings "HEDDLE_CLANG='${HEDDLE_CLANG}' HEDDLE_METAL_CACHE='${PROJECT_BINARY_DIR}/metal'")
  set(tool "'${Python3_EXECUTABLE}' -B '${PROJECT_SOURCE_DIR}/tests/metal/msl'")
  target_compile_definitions(test_glslang PRIVATE HEDDLE_METAL_TOOL="${settings} ${tool}"
                             HEDDLE_SCRATCH_FOLDER="${CMAKE_CURRENT_BINARY_DIR}/msl")
elseif(HEDDLE_REQUIRE_GLSLANG)
  message(FATAL_ERROR "The glslang tests need Clang to run MSL")
endif()

# The scenes in tests/metal/glsl get their SPIR-V from glslang's program.
find_program(HEDDLE_GLSLANG_PROGRAM NAMES glslangValidator glslang)
if(Python3_Interpreter_FOUND AND HEDDLE_CLANG AND HEDDLE_GLSLANG_PROGRAM)
  add_executable(vulkan_scenes vulkan_scenes.cpp)
  target_compile_features(vulkan_scenes PRIVATE cxx_std_20)
  target_include_directories(vulkan_scenes PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(vulkan_scenes PRIVATE Vulkan::Vulkan)
  heddle_own_target(vulkan_scenes)
  heddle_add_metal_test(glsl ${mesa_settings} HEDDLE_VULKAN_SCENES=$<TARGET_FILE:vulkan_scenes>
                        HEDDLE_GLSLANG_PROGRAM=${HEDDLE_GLSLANG_PROGRAM})
else()
  heddle_skip_test(metal_glsl "needs Clang, Python and glslang's program")
endif()
