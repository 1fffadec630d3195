// Literals and names: the expressions that have no operands.
#pragma once

#include <cmath>
#include <cstdint>

#include <heddle/ast/typing/conversions.hpp>

namespace heddle::ast::typing {

// A number without a suffix has an abstract `kind`.
class literal_rules : public conversion_rules {
 public:
  using conversion_rules::conversion_rules;

  node_id bool_literal(bool value, std::uint32_t offset) {
    return add_literal(tree_.constants.boolean(value), offset);
  }

  // One that is too large to scan is the largest uint64_t.
  node_id integer_literal(std::uint64_t value, scalar_kind kind, std::uint32_t offset) {
    if (value > static_cast<std::uint64_t>(numeric::largest_integer(kind))) {
      return fail(offset, "this number is too large for '", name_of(kind), "'");
    }
    const type_id type = ast::numeric_type(kind);
    return add_literal(tree_.constants.integer(type, static_cast<std::int64_t>(value)), offset);
  }

  // One that is too large to scan is infinite.
  node_id float_literal(double value, scalar_kind kind, bool hexadecimal, std::uint32_t offset) {
    const double rounded = numeric::nearest_real(value, kind);
    if (std::isnan(rounded)) {
      return fail(offset, "this number is too large for '", name_of(kind), "'");
    }
    if (hexadecimal && rounded != value) {
      return fail(offset, "'", name_of(kind), "' cannot hold this hexadecimal number exactly");
    }
    return add_literal(tree_.constants.real(ast::numeric_type(kind), rounded), offset);
  }

  // To a variable, let, parameter, constant or override.
  node_id reference(ast::symbol_id symbol, std::uint32_t offset) {
    const ast::symbol& named = tree_[symbol];
    return tree_.nodes.add({.payload = ast::reference{symbol},
                            .type = named.type,
                            .value = named.value,
                            .source_offset = offset,
                            .space = named.space,
                            .access = named.access,
                            .phase = phase_of(named.kind)});
  }

 private:
  static phase phase_of(ast::symbol_kind kind) {
    if (kind == ast::symbol_kind::constant) {
      return phase::constant;
    }
    return kind == ast::symbol_kind::override_ ? phase::override_ : phase::runtime;
  }

  node_id add_literal(ast::constant_id value, std::uint32_t offset) {
    return tree_.nodes.add({.payload = ast::literal{value},
                            .type = tree_[value].type,
                            .value = value,
                            .source_offset = offset,
                            .phase = phase::constant});
  }
};

}  // namespace heddle::ast::typing
