# The compiler knows nothing of Heddle, so it does not link it.
file(GLOB sources CONFIGURE_DEPENDS compiler/*.cpp)
add_library(variant_tree_compiler STATIC ${sources})
target_include_directories(variant_tree_compiler PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(variant_tree_compiler PUBLIC Boost::headers)
target_compile_features(variant_tree_compiler PUBLIC cxx_std_20)
set_target_properties(variant_tree_compiler PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
heddle_own_target(variant_tree_compiler)

add_executable(variant_tree main.cpp)
target_link_libraries(variant_tree PRIVATE variant_tree_compiler heddle::compiled)
heddle_own_target(variant_tree)
add_test(NAME variant_tree COMMAND variant_tree)
set_tests_properties(variant_tree PROPERTIES PASS_REGULAR_EXPRESSION "kernel void .*threadgroup_barrier")
