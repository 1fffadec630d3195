find_package(nlohmann_json CONFIG REQUIRED)

heddle_add_tests(heddle::compiled nlohmann_json::nlohmann_json)
