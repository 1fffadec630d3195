# These tests compile MSL with Clang and run it, whichever compiler builds Heddle itself.
find_package(Python3 3.10 COMPONENTS Interpreter)
find_program(HEDDLE_CLANG NAMES $ENV{HEDDLE_CLANG} clang++-19 clang++
             DOC "The Clang that compiles MSL in the tests")

foreach(area IN ITEMS stand_in output programs bounds numeric render)
  if(Python3_Interpreter_FOUND AND HEDDLE_CLANG)
    add_test(NAME metal_${area}
             COMMAND ${CMAKE_COMMAND} -E env HEDDLEC=$<TARGET_FILE:heddlec>
                     HEDDLE_CLANG=${HEDDLE_CLANG} HEDDLE_METAL_CACHE=${PROJECT_BINARY_DIR}/metal
                     ${Python3_EXECUTABLE} -B -m unittest ${area}_test
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  else()
    add_test(NAME metal_${area} COMMAND ${CMAKE_COMMAND} -E echo "Skipped: needs Clang and Python")
    set_tests_properties(metal_${area} PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped")
  endif()
endforeach()
