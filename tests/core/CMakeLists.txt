heddle_add_tests()
