#include "battery/building.hpp"
#include "battery/variant_tree_subject.hpp"
#include "variant_tree/compiler/sample.hpp"

namespace variant_tree_test {

using namespace battery;

TEST_CASE("variant tree: ordering traps") {
  check_traps<variant_tree_subject>();
}

TEST_CASE("variant tree: long chains stay flat") {
  check_chains_stay_flat<variant_tree_subject>();
}

TEST_CASE("variant tree: random programs") {
  check_random_programs<variant_tree_subject>(12);
}

// The text form has no vectors, so this program is not parsed again.
TEST_CASE("variant tree: the sample does the same in either order once it is separated") {
  variant_tree_subject program(sl::sample_program());
  const behaviour expected = program.run();
  REQUIRE(program.run(operand_order::right_to_left).words != expected.words);
  REQUIRE(separate(program, heddle::separation::where_order_matters) == no_messages);
  INFO(program.text());
  require_same(program.run(operand_order::right_to_left), expected);
}

TEST_CASE("variant tree: a program can be built, and any body cloned") {
  check_building<variant_tree_subject>();
  check_cloning<variant_tree_subject>(6);
}

}  // namespace variant_tree_test
