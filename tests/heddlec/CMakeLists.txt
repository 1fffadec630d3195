find_package(nlohmann_json CONFIG REQUIRED)

heddle_add_tests(nlohmann_json::nlohmann_json)
add_dependencies(test_heddlec heddlec)
target_compile_definitions(test_heddlec PRIVATE HEDDLEC_FOLDER="$<TARGET_FILE_DIR:heddlec>")
if(TARGET heddle::glslang)
  target_compile_definitions(test_heddlec PRIVATE HEDDLEC_READS_GLSL)
endif()
