find_package(benchmark CONFIG REQUIRED)

# The visitor and the switches have files of their own, as they would in a compiler.
add_executable(heddle_benchmarks
  allocations.cpp compiler_benchmark.cpp generator.cpp main.cpp many_shaders.cpp pass_benchmark.cpp
  switches.cpp traversal_benchmark.cpp variant_census.cpp variant_copy.cpp virtual_visitor.cpp)
target_link_libraries(heddle_benchmarks PRIVATE heddle::compiled class_tree_compiler ssa_compiler
                                                benchmark::benchmark)
set_target_properties(heddle_benchmarks PROPERTIES UNITY_BUILD OFF)
heddle_own_target(heddle_benchmarks)

if(TARGET heddle_glslang)
  target_sources(heddle_benchmarks PRIVATE glslang_benchmark.cpp)
  target_link_libraries(heddle_benchmarks PRIVATE heddle_glslang)
  find_package(spirv_cross_c_shared CONFIG QUIET)
  if(spirv_cross_c_shared_FOUND)
    target_sources(heddle_benchmarks PRIVATE glsl_translation_benchmark.cpp)
    target_link_libraries(heddle_benchmarks PRIVATE spirv-cross-c-shared)
  endif()
endif()

# `run --only build` times the compilation of these files. Building them here keeps them sound.
add_library(heddle_core_only OBJECT core_only.cpp variant_passes.cpp)
target_include_directories(heddle_core_only PRIVATE ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(heddle_core_only PRIVATE heddle)
heddle_own_target(heddle_core_only)
