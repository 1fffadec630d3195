find_package(Python3 REQUIRED COMPONENTS Interpreter)
add_test(NAME project COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/project_test.py)
