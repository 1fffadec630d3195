// Pins the order of evaluation, which Metal leaves open, with the generic simplify_loop_conditions
// and separate_expressions.
//
//   a[i] = bump();   =>   let tmp = i;  a[tmp] = bump();
//
// It separates only where order matters, unless an expression is too deep for Metal's compiler or
// makes a view of an unsized type. Then it separates everything.
//
// Needs prepared, and establishes ordered_effects. Costs nothing if no operand has a side effect.
#pragma once

#include <string_view>

#include <heddle/msl/lowerings/prepare.hpp>
#include <heddle/transform/separate_expressions.hpp>
#include <heddle/transform/simplify_loop_conditions.hpp>

namespace heddle::msl {

struct order_evaluation : detail::lowering {
  static constexpr std::string_view name = "order-evaluation";
  static constexpr auto needs = properties<prepared>;
  static constexpr auto establishes = properties<simple_loops, ordered_effects>;

  static void run(target& host, diagnostics& messages) {
    if (host.has.needs_flattening) {
      expose_override_expressions(host);
      host.has.uncounted_loops = host.has.loops;
    } else if (!host.has.nested_effects) {
      return;
    }
    const auto policy = host.has.needs_flattening ? separation::everything : where_order_matters;
    if (host.has.loops) {
      simplify_loop_conditions{policy}.run(host, messages);
      host.has.continuing_blocks = true;
    }
    separate_expressions{policy}.run(host, messages);
  }

 private:
  // Separation leaves them whole, however deep they are. In a function Metal can compute them.
  static void expose_override_expressions(target& host) {
    for_each_function(host, [&](node_id function) {
      for_each_node(host, function, [&](node_id id) {
        ast::node& item = host.tree()[id];
        item.phase = item.phase == ast::phase::override_ ? ast::phase::runtime : item.phase;
      });
    });
  }
};

}  // namespace heddle::msl
