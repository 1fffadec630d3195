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
set_tests_properties(glslang PROPERTIES ENVIRONMENT
                     "GALLIVM_PERF=nopt;MESA_SHADER_CACHE_DISABLE=true")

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
