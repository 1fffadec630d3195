heddle_add_tests()
target_sources(test_timing PRIVATE ${PROJECT_SOURCE_DIR}/benchmarks/allocations.cpp)
target_include_directories(test_timing PRIVATE ${PROJECT_SOURCE_DIR}/benchmarks)
