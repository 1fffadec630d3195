heddle_add_tests(heddle::compiled)
