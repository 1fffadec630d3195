# These tests compile MSL with Clang and run it, whichever compiler builds Heddle itself.
find_package(Python3 3.10 COMPONENTS Interpreter)
find_program(HEDDLE_CLANG NAMES $ENV{HEDDLE_CLANG} clang++-19 clang++
             DOC "The Clang that compiles MSL in the tests")

foreach(area IN ITEMS stand_in output programs bounds numeric render)
  if(Python3_Interpreter_FOUND AND HEDDLE_CLANG)
    heddle_add_metal_test(${area})
  else()
    heddle_skip_test(metal_${area} "needs Clang and Python")
  endif()
endforeach()
