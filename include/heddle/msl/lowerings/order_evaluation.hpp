// Pins the order of evaluation, which Metal leaves open, with the generic simplify_loop_conditions
// and separate_expressions.
//
//   a[i] = bump();   =>   let tmp = i;  a[tmp] = bump();
//
// It separates only where order matters, unless an expression is too deep for Metal's compiler or
// makes a view of an unsized type. Then it separates everything.
//
// Needs prepared, and establishes ordered_effects. Costs nothing if no operand is a call.
#pragma once

#include <algorithm>
#include <string_view>

#include <heddle/msl/lowerings/prepare.hpp>
#include <heddle/transform/separate_expressions.hpp>
#include <heddle/transform/simplify_loop_conditions.hpp>

namespace heddle::msl {

struct order_evaluation : detail::ordered_lowering {
  static constexpr std::string_view name = "order-evaluation";
  static constexpr auto needs = properties<prepared>;
  static constexpr auto establishes = properties<simple_loops, ordered_effects>;

  static void run(target& host, diagnostics& messages) {
    const bool flattens = host.census.deep_expressions ||
                          (host.has_buffer_views && !walk(host, unsized_view_finder{}));
    if (flattens || has_nested_effect(host)) {
      const separation policy = flattens ? separation::everything : where_order_matters;
      simplify_loop_conditions{policy}.run(host.plain(), messages);
      separate_expressions{policy}.run(host.plain(), messages);
    }
  }

 private:
  static bool has_nested_effect(target& host) {
    if (host.nested_calls.empty()) {
      return false;
    }
    effect_analysis<ast::adapter> effects(host.plain());
    return std::ranges::any_of(host.nested_calls, [&](node_id call) {
      return effects.of_operation(call).writes != regions::none;
    });
  }

  struct unsized_view_finder {
    static step enter(const ast::intrinsic& node, const cursor<target>& at) {
      const ast::module& tree = at.host().tree();
      return needs_buffer_size(node.function) &&
                     tree.type_of(at.node()).kind == type_kind::pointer &&
                     tree[tree.type_of(at.node()).element].has_runtime_size
                 ? step::stop
                 : step::descend;
    }
  };
};

}  // namespace heddle::msl
