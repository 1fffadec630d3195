// The tests of the normalisers and the optimisers that every host runs.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "battery/optimiser_traps.hpp"
#include "battery/pass_table.hpp"

namespace battery {

inline constexpr std::array<std::string_view, 3> optimisers{"inline-functions", "fold-constants",
                                                            "remove-dead-code"};

// It leaves out the functions that every test program starts with.
template <class Host>
std::size_t count_own_nodes(Host& host, heddle::category kind) {
  constexpr std::array<std::string_view, 5> given{"note", "mark", "advance", "bump", "wrap"};
  std::size_t count = 0;
  heddle::for_each_function(host, [&](heddle::node_of<Host> function) {
    if (std::ranges::find(given, host.name(host.symbol_of(function))) == given.end()) {
      heddle::for_each_node(host, function, [&](heddle::node_of<Host> item) {
        count += host.category(item) == kind ? 1 : 0;
      });
    }
  });
  return count;
}

template <subject Subject>
void require_optimised(Subject& program, const behaviour& expected) {
  std::string messages;
  for (const std::string_view name : optimisers) {
    messages += run_pass(program, name);
  }
  require_behaviour(program, messages, expected);
}

template <subject Subject>
void check_optimiser_traps() {
  for (const optimiser_trap& entry : optimiser_traps(Subject::language)) {
    SECTION(entry.name) {
      INFO(entry.source);
      Subject program(entry.source);
      const behaviour expected = program.run(operand_order::left_to_right);
      CHECK(expected.words[1] == entry.result);
      require_behaviour(program, run_pass(program, entry.pass), expected);
      // Where there are no declarations, an initialiser is an assignment.
      if (entry.kind != heddle::category::assignment ||
          program.host().language().declares_variables) {
        CHECK(count_own_nodes(program.host(), entry.kind) == entry.count);
      }
      require_optimised(program, expected);
    }
  }
}

template <subject Subject>
void check_optimised_programs(std::uint32_t sample) {
  for (std::uint32_t seed = 0; seed < program_count(sample); ++seed) {
    const std::string source = random_program(Subject::language, seed);
    INFO("seed " << seed << ":\n" << source);
    Subject program(source);
    require_optimised(program, program.run(operand_order::left_to_right));
  }
}

}  // namespace battery
