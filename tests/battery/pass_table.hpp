// The passes that keep the meaning of a program, behind function pointers, so that each is compiled
// once for a host however many tests run it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <heddle/transform/bound_loops.hpp>
#include <heddle/transform/clamp_indices.hpp>
#include <heddle/transform/demote_to_helper.hpp>
#include <heddle/transform/flatten.hpp>
#include <heddle/transform/fold_constants.hpp>
#include <heddle/transform/guard_arithmetic.hpp>
#include <heddle/transform/inline_functions.hpp>
#include <heddle/transform/merge_returns.hpp>
#include <heddle/transform/remove_dead_code.hpp>
#include <heddle/transform/remove_fallthrough.hpp>
#include <heddle/transform/split_declarators.hpp>
#include <heddle/transform/zero_variables.hpp>

#include "battery/battery.hpp"

namespace battery {

// `run` applies a pass in checked mode, and returns its messages.
template <subject Subject>
struct table_row {
  std::string_view name;
  std::string (*run)(Subject&);
};

template <subject Subject, class Pass>
table_row<Subject> row_for() {
  return {Pass::name, [](Subject& program) { return transform(program, Pass{}); }};
}

template <subject Subject>
const std::vector<table_row<Subject>>& pass_table() {
  static const std::vector<table_row<Subject>> rows{
      row_for<Subject, heddle::simplify_loop_conditions>(),
      row_for<Subject, heddle::flatten>(),
      row_for<Subject, heddle::clamp_indices>(),
      row_for<Subject, heddle::bound_loops>(),
      row_for<Subject, heddle::guard_arithmetic>(),
      row_for<Subject, heddle::zero_variables>(),
      row_for<Subject, heddle::demote_to_helper>(),
      row_for<Subject, heddle::split_declarators>(),
      row_for<Subject, heddle::remove_fallthrough>(),
      row_for<Subject, heddle::merge_returns>(),
      row_for<Subject, heddle::inline_functions>(),
      row_for<Subject, heddle::fold_constants>(),
      row_for<Subject, heddle::remove_dead_code>(),
  };
  return rows;
}

template <subject Subject>
std::string run_pass(Subject& program, std::string_view name) {
  const auto row = std::ranges::find(pass_table<Subject>(), name, &table_row<Subject>::name);
  REQUIRE(row != pass_table<Subject>().end());
  return row->run(program);
}

// A pass may come up twice, or not at all.
template <subject Subject>
void check_random_orders(std::uint32_t sample) {
  constexpr int passes_in_a_run = 6;
  for (std::uint32_t seed = 0; seed < program_count(sample); ++seed) {
    const std::string source = random_program(Subject::language, seed);
    Subject program(source);
    const behaviour expected = program.run(operand_order::left_to_right);
    std::mt19937 random(seed);
    std::string order;
    std::string messages;
    for (int count = 0; count < passes_in_a_run && messages.empty(); ++count) {
      const auto& row = pass_table<Subject>()[random() % pass_table<Subject>().size()];
      order += heddle::concat(row.name, ' ');
      messages = row.run(program);
    }
    INFO("seed " << seed << ", after " << order << ":\n" << source);
    if constexpr (Subject::language == dialect::variant_tree) {
      // Its text form has no unsigned integers, which the guards use.
      REQUIRE(messages == no_messages);
      require_same(program.run(operand_order::left_to_right), expected);
    } else {
      require_behaviour(program, messages, expected);
    }
  }
}

}  // namespace battery
