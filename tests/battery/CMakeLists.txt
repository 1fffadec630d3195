# Other test areas use these two libraries too.
add_library(heddle_random_programs STATIC generator/expressions.cpp generator/program.cpp
                                          generator/statements.cpp optimiser_traps.cpp traps.cpp)
target_include_directories(heddle_random_programs PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(heddle_random_programs PUBLIC heddle::heddle)
set_target_properties(heddle_random_programs PROPERTIES UNITY_BUILD ON)
heddle_own_target(heddle_random_programs)

add_library(heddle_ast_interpreter STATIC ast_interpreter.cpp)
target_link_libraries(heddle_ast_interpreter PUBLIC heddle::heddle heddle_random_programs)
heddle_own_target(heddle_ast_interpreter)

add_library(heddle_variant_conversion STATIC conversion/declarations.cpp conversion/expressions.cpp
                                             conversion/statements.cpp)
target_link_libraries(heddle_variant_conversion PUBLIC class_tree_compiler variant_tree_compiler
                                                       heddle_random_programs)
set_target_properties(heddle_variant_conversion PROPERTIES UNITY_BUILD ON)
heddle_own_target(heddle_variant_conversion)

find_package(Threads REQUIRED)
heddle_add_tests(heddle_variant_conversion heddle_ast_interpreter heddle::compiled Threads::Threads)

add_test(NAME hand_written COMMAND hand_written)
set_tests_properties(hand_written PROPERTIES PASS_REGULAR_EXPRESSION
  "^23 nodes\nanswer has 42\nmain has 3\nerror: 'x' is not in scope here\n.*'drop-lets'")
