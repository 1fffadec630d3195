find_package(Threads REQUIRED)
heddle_add_tests(heddle::compiled Threads::Threads)
