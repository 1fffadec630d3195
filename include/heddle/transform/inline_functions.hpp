// Replaces calls by the bodies of their callees, and removes the functions that this leaves unused.
//
//   fn twice(x: i32) -> i32 { return x + x; }        fn f(a: i32) -> i32 {
//   fn f(a: i32) -> i32 {                       =>     let x_1 = a + 1;
//     return twice(a + 1) * 3;                         let tmp = x_1 + x_1;
//   }                                                  return tmp * 3; }
//
// A call stays if it is recursive, if inlining it would pass a limit below, or if the uniformity
// verdict could change; docs/reference/passes/inline-functions.md has the whole list.
//
// Needs: the Building tier, and a tree with `switch`. Guarantees: the same effects in the same
// order, and the same resources for each entry point. Costs: time in step with the size of its
// result.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include <heddle/analysis/pass_order.hpp>
#include <heddle/transform/detail/inliner.hpp>
#include <heddle/transform/detail/static_uses.hpp>
#include <heddle/transform/normal_forms.hpp>

namespace heddle {

template <class Host>
concept inlining_host =
    optimising_host<Host> && separating_host<Host> && loop_simplifying_host<Host>;

struct inline_functions {
  static constexpr std::string_view name = "inline-functions";
  static constexpr auto preserves = properties<single_declarators>;
  static constexpr auto invalidates = properties<original_uniformity, final_names>;

  // A module with fewer nodes may grow as much as one of this size.
  static constexpr std::size_t smallest_module = 4096;

  inlining policy = inlining::all;
  // For inlining::size_budget: the nodes in a function, with those that are inlined into it.
  std::size_t size_budget = 40;
  // The bodies that are copied have at most this many times the nodes of the module.
  std::size_t growth_limit = 16;
  // No body is put where it would be nested deeper. A statement and its body are one level each.
  std::size_t nesting_limit = 127;

  template <inlining_host Host>
  void run(Host& host, diagnostics& messages) const {
    detail::static_uses<Host> resources(host);
    detail::inlining_plan<Host> plan(host, {policy, size_budget, nesting_limit});
    const std::size_t room = growth_limit * std::max(plan.module_size(), smallest_module);
    detail::inliner<Host> inliner(host, plan, room, nesting_limit, messages);
    inliner.run();
    resources.restore(messages);
    detail::resolve_captures(host, messages);
    if (const auto where = inliner.overflow()) {
      messages.report(
          severity::warning, *where,
          concat("this call and others are not inlined: the limit on growth is ", room, " nodes"));
    }
  }
};

}  // namespace heddle
