heddle_add_tests()
# Constant evaluation of a whole pipeline takes more steps than the compilers allow by default.
target_compile_options(test_described PRIVATE
                       $<$<CXX_COMPILER_ID:GNU>:-fconstexpr-ops-limit=1000000000>
                       $<$<CXX_COMPILER_ID:Clang>:-fconstexpr-steps=1000000000>)

# These compile as they stand, and compile_errors_test.py makes mistakes in them.
add_library(described_mistakes OBJECT wrong_tables.cpp full_adapter.cpp)
target_link_libraries(described_mistakes PRIVATE heddle)
set_target_properties(described_mistakes PROPERTIES UNITY_BUILD OFF)
heddle_own_target(described_mistakes)

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
set(command ${CMAKE_CXX_COMPILER} ${PROJECT_SOURCE_DIR}/include ${Boost_INCLUDE_DIRS})
list(JOIN command "\;-I" command)
add_test(NAME compile_error.described
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/compile_errors_test.py)
set_tests_properties(compile_error.described PROPERTIES ENVIRONMENT "HEDDLE_COMPILER=${command}")
