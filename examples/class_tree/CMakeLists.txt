# The compiler knows nothing of Heddle, so it does not link it.
file(GLOB sources CONFIGURE_DEPENDS compiler/*.cpp)
add_library(class_tree_compiler STATIC ${sources})
target_include_directories(class_tree_compiler PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_link_libraries(class_tree_compiler PUBLIC Boost::headers)
target_compile_features(class_tree_compiler PUBLIC cxx_std_20)
set_target_properties(class_tree_compiler PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
heddle_own_target(class_tree_compiler)

add_executable(class_tree main.cpp)
target_link_libraries(class_tree PRIVATE class_tree_compiler heddle::compiled)
heddle_own_target(class_tree)
