add_executable(no_mistake mistakes.cpp)
target_link_libraries(no_mistake PRIVATE heddle)
heddle_own_target(no_mistake)

function(expect_compile_error mistake)
  add_test(NAME compile_error.${mistake}
           COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DMISTAKE=${mistake}
                   "-DINCLUDES=${PROJECT_SOURCE_DIR}/include;${Boost_INCLUDE_DIRS}" "-DWANTED=${ARGN}"
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/expect.cmake)
endfunction()

expect_compile_error(FOREIGN_HOOK "a hook can never match: its first parameter")
expect_compile_error(MUTABLE_HOOK "take the node by const reference")
expect_compile_error(WRONG_RESULT "a hook returns the wrong type")
expect_compile_error(MISSPELT_HOOK "this policy has no hook" "misspelt")
expect_compile_error(NEAR_MISS_OF_HOOK "a hook's name is misspelt")
expect_compile_error(FAR_MISS_OF_HOOK "a declared hook is missing or misspelt")
expect_compile_error(NEAR_MISS_OF_NEEDS "a set of properties has a misspelt name")
expect_compile_error(NEEDS_NOT_STATIC "must be public, and declared as")
expect_compile_error(LATE_UNIFORMITY "wrong pass order" "original_uniformity")
expect_compile_error(EARLY_NAMES "wrong pass order" "final_names")
expect_compile_error(WRONG_ORDER "wrong pass order" "separate_expressions" "simple_loops")
expect_compile_error(MISSING_TIER "roles_tier" "walkable")
