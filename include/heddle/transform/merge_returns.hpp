// Gives each function one exit, at its end.
//
//   fn f(x: i32) -> i32 {            fn f(x: i32) -> i32 {
//     if x < 0 { return 0; }           var result: i32;
//     return g(x);              =>     switch 0 { default: {
//   }                                    if x < 0 { result = 0; break; }
//                                        result = g(x); } }
//                                      return result; }
//
// A return inside a loop or a switch also sets a flag, which is tested after that statement.
//
// Needs: the Building tier, and a tree with `switch`. Guarantees: single_exit, and no new
// uniformity error. It nests a statement at most one switch deeper. Costs: two walks of the
// statements, and two uniformity analyses if a module with collective operations returns from a
// loop or a switch.
#pragma once

#include <string_view>
#include <vector>

#include <heddle/analysis/pass_order.hpp>
#include <heddle/transform/detail/return_merger.hpp>
#include <heddle/transform/normal_forms.hpp>
#include <heddle/transform/separate_expressions.hpp>

namespace heddle {

struct merge_returns {
  static constexpr std::string_view name = "merge-returns";
  static constexpr auto establishes = properties<single_exit>;
  static constexpr auto preserves =
      properties<simple_loops, ordered_effects, single_declarators, no_fallthrough>;
  static constexpr auto invalidates = properties<original_uniformity, final_names>;

  template <building_tier Host>
  void run(Host& host, diagnostics& messages) const {
    std::vector<node_of<Host>> functions;
    for_each_function(host, [&](node_of<Host> function) { functions.push_back(function); });
    for (const node_of<Host> kept : detail::merge_returns_of(host, functions, messages)) {
      messages.report(severity::warning, location_of(host, kept),
                      concat("'", host.name(host.symbol_of(kept)),
                             "' keeps its returns, because uniformity could not be proved once "
                             "the returns from loops and switches were merged"));
    }
  }
};

}  // namespace heddle
