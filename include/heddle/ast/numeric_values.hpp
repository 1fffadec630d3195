// Between the types and constants of a module, and those that numeric/ computes with.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include <heddle/ast/module.hpp>
#include <heddle/numeric/value.hpp>

namespace heddle::ast {

constexpr numeric::shape shape_of(const type& given) {
  return {given.scalar, given.rows, given.columns};
}

constexpr type_id numeric_type(numeric::shape shape) {
  return numeric_type(shape.scalar, shape.rows, shape.columns);
}

// Of a scalar, a vector or a matrix.
inline numeric::value numeric_value(const module& tree, constant_id id) {
  // A part that is zero is null, which is also how the null constant reads.
  const auto part = [&](constant_id whole, std::size_t index) {
    const std::span<const constant_id> parts = tree.constants.stored_parts(whole);
    return parts.empty() ? constant_id{} : parts[parts.size() == 1 ? 0 : index];
  };
  numeric::value result(shape_of(tree[tree[id].type]));
  for (std::size_t index = 0; index < result.columns(); ++index) {
    const constant_id column = result.columns() == 1 ? id : part(id, index);
    for (std::size_t row = 0; row < result.rows(); ++row) {
      result.push_bits(tree[result.rows() == 1 ? column : part(column, row)].bits);
    }
  }
  return result;
}

// Empty unless the node is a constant.
inline std::optional<numeric::value> known_value(const module& tree, node_id id) {
  return tree[id].value ? std::optional(numeric_value(tree, tree[id].value)) : std::nullopt;
}

inline constant_id add_constant(module& tree, const numeric::value& given) {
  const auto add_column = [&](std::size_t first) {
    std::array<constant_id, 4> parts;
    for (std::size_t row = 0; row < given.rows(); ++row) {
      parts[row] = tree.constants.integer(numeric_type(given.kind()), given.integer(first + row));
    }
    const type_id type = numeric_type(given.kind(), given.rows());
    return given.rows() == 1 ? parts[0]
                             : tree.constants.composite(type, {parts.data(), given.rows()});
  };
  if (given.columns() == 1) {
    return add_column(0);
  }
  std::array<constant_id, 4> columns;
  for (std::size_t column = 0; column < given.columns(); ++column) {
    columns[column] = add_column(column * given.rows());
  }
  return tree.constants.composite(numeric_type(given.shape()), {columns.data(), given.columns()});
}

}  // namespace heddle::ast
