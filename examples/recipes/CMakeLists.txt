# Each recipe is a program, and a test that it prints what it should.
function(add_recipe name expected)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE heddle::compiled)
  heddle_own_target(${name})
  add_test(NAME recipe.${name} COMMAND ${name} ${ARGN})
  set_tests_properties(recipe.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
endfunction()

add_recipe(own_tree "^---7\n-7\n$")
add_recipe(ask_uniformity "^line 4 may diverge\n$")
add_recipe(compose_pipeline "inverse_distance . inverse_distance . inverse_distance.*kernel void advance"
           ${PROJECT_SOURCE_DIR}/examples/shaders/particles.wgsl)
add_recipe(portable_pass "calls = calls . 1.*calls = calls . 1.*calls = calls . 1")
target_link_libraries(portable_pass PRIVATE class_tree_compiler variant_tree_compiler)
