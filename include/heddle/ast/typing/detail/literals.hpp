// Literals and names: the expressions that have no operands.
#pragma once

#include <cmath>
#include <cstdint>

#include <heddle/ast/typing/detail/context.hpp>

namespace heddle::ast::typing::detail {

inline node_id add_literal(context& in, constant_id value, std::uint32_t offset) {
  return in.tree.nodes.add({.payload = literal{value},
                            .type = in.tree[value].type,
                            .value = value,
                            .source_offset = offset,
                            .phase = phase::constant});
}

inline node_id integer_literal(context& in, std::uint64_t value, scalar_kind kind,
                               std::uint32_t offset) {
  if (value > static_cast<std::uint64_t>(numeric::largest_integer(kind))) {
    return in.fail(offset, "this number is too large for '", name_of(kind), "'");
  }
  const type_id type = numeric_type(kind);
  return add_literal(in, in.tree.constants.integer(type, static_cast<std::int64_t>(value)), offset);
}

inline node_id float_literal(context& in, double value, scalar_kind kind, bool hexadecimal,
                             std::uint32_t offset) {
  const double rounded = numeric::nearest_real(value, kind);
  if (std::isnan(rounded)) {
    return in.fail(offset, "this number is too large for '", name_of(kind), "'");
  }
  if (hexadecimal && rounded != value) {
    return in.fail(offset, "'", name_of(kind), "' cannot hold this hexadecimal number exactly");
  }
  return add_literal(in, in.tree.constants.real(numeric_type(kind), rounded), offset);
}

inline node_id make_reference(context& in, symbol_id symbol, std::uint32_t offset) {
  return in.tree.nodes.add(in.tree.reference_node(symbol, offset));
}

}  // namespace heddle::ast::typing::detail
