option(HEDDLE_BUILD_FUZZER "Build fuzz_wgsl, with Clang's libFuzzer, ASan and UBSan" OFF)

heddle_add_tests(heddle::compiled)
target_sources(test_fuzz PRIVATE round_trip.cpp)

if(HEDDLE_BUILD_FUZZER)
  # The compiler is built again here, because all of it must be instrumented.
  get_target_property(compiler_sources heddle_compiled SOURCES)
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  add_executable(fuzz_wgsl fuzz_wgsl.cpp round_trip.cpp ${compiler_sources})
  target_link_libraries(fuzz_wgsl PRIVATE heddle::heddle)
  target_compile_definitions(fuzz_wgsl PRIVATE HEDDLE_SEPARATE_COMPILATION _GLIBCXX_ASSERTIONS)
  target_compile_options(fuzz_wgsl PRIVATE ${sanitizers})
  target_link_options(fuzz_wgsl PRIVATE ${sanitizers})
  heddle_own_target(fuzz_wgsl)
endif()
