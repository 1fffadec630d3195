// A local rewrite for the operators and constructors that Metal lacks.
//
//   x % y  (f32)          =>   fmod(x, y)
//   a | b  (bool)         =>   bool(a | b)
//   mat2x2(a, b, c, d)    =>   float2x2(float2(a, b), float2(c, d))
//
// Costs a step of a fused rebuild.
#pragma once

#include <cstddef>
#include <string_view>

#include <heddle/core/small_stack.hpp>
#include <heddle/msl/detail/lowering.hpp>

namespace heddle::msl {

struct spell_operators : detail::local_rewrite {
  static constexpr std::string_view name = "spell-operators";

  static edit<target> rewrite(const ast::binary& node, const detail::local_at& at) {
    target& host = at.host();
    if (node.operation == binary_operator::remainder && is_float(host.scalar_of(at.node()))) {
      host.splat_operands(at.node());
      host.respell(at.node(), {"fmod($0, $1)"});
    } else if (host.type_of(at.node()) == ast::bool_type && !is_comparison(node.operation)) {
      // C++ promotes the operands of `&` and `|` to int.
      return at.replace(
          host.build().value(ast::construct{ast::bool_type}, ast::bool_type, {at.take_self()}));
    }
    return at.keep();
  }

  static edit<target> rewrite(const ast::construct& node, const detail::local_at& at) {
    target& host = at.host();
    const ast::type& matrix = host.tree().type_of(at.node());
    if (matrix.kind != type_kind::matrix || host.child_count(at.node()) <= matrix.columns) {
      return at.keep();
    }
    small_stack<node_id> columns;
    small_stack<node_id> scalars;
    for (std::size_t slot = 0; slot < host.child_count(at.node()); ++slot) {
      scalars.push(at.take(slot));
      if (scalars.size() == matrix.rows) {
        columns.push(
            host.build().value(ast::construct{matrix.element}, matrix.element, scalars.from(0)));
        scalars.clear();
      }
    }
    return at.replace(host.build().value(node, host.type_of(at.node()), columns.from(0)));
  }
};

}  // namespace heddle::msl
