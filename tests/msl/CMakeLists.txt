find_package(Threads REQUIRED)

heddle_add_tests(heddle::compiled heddle_ast_interpreter Threads::Threads)
