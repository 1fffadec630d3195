#include "battery/building.hpp"
#include "battery/class_tree_subject.hpp"

namespace class_tree_test {

using namespace battery;

TEST_CASE("class tree: ordering traps") {
  check_traps<class_tree_subject>();
}

TEST_CASE("class tree: long chains stay flat") {
  check_chains_stay_flat<class_tree_subject>();
}

TEST_CASE("class tree: random programs") {
  check_random_programs<class_tree_subject>(15);
}

TEST_CASE("class tree: random programs with escaping pointers") {
  for (std::uint32_t seed = 0; seed < program_count(25); ++seed) {
    const std::string source = random_program(dialect::class_tree_escaping, seed);
    INFO("seed " << seed << ":\n" << source);
    const behaviour expected = class_tree_subject(source).run(operand_order::left_to_right,
                                                              class_tree::lifetime::invocation);
    check_lifetimes<class_tree_subject>(source, expected);

    class_tree_subject program(source);
    const heddle::separation policy = static_cast<heddle::separation>(seed % 3);
    std::string messages =
        transform(program, heddle::preserve_lifetimes{heddle::preservation::outliving});
    messages += separate(program, policy);
    require_behaviour(program, messages, expected, operand_order::right_to_left);
  }
}

TEST_CASE("class tree: a program can be built, and any body cloned") {
  check_building<class_tree_subject>();
  check_cloning<class_tree_subject>(6);
}

}  // namespace class_tree_test
