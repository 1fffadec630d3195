find_package(Threads REQUIRED)
heddle_add_tests(heddle::compiled ssa_compiler class_tree_compiler heddle_ast_interpreter
                 Threads::Threads)
target_sources(test_ssa PRIVATE random_ir.cpp)
