# The compiler knows nothing of Heddle, so it does not link it.
file(GLOB sources CONFIGURE_DEPENDS compiler/*.cpp)
add_library(ssa_compiler STATIC ${sources})
target_include_directories(ssa_compiler PUBLIC ${PROJECT_SOURCE_DIR}/examples)
target_compile_features(ssa_compiler PUBLIC cxx_std_20)
set_target_properties(ssa_compiler PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
heddle_own_target(ssa_compiler)

add_executable(ssa_translate main.cpp)
target_link_libraries(ssa_translate PRIVATE ssa_compiler heddle::compiled)
heddle_own_target(ssa_translate)
