// Operators on the operands that C-like languages allow, in the forms that WGSL has.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <heddle/ast/import/constructors.hpp>

namespace heddle::ast::detail::importing {

inline node_id apply_binary(output& out, binary_operator operation, node_id left, node_id right);

inline node_id apply_by_columns(output& out, binary_operator operation, node_id left,
                                node_id right) {
  const type_id matrix = out.tree[out.shape(left).is_matrix() ? left : right].type;
  left = out.stabilise(left);
  right = out.stabilise(right);
  std::vector<node_id> columns;
  for (std::size_t column = 0; column < out.tree[matrix].columns; ++column) {
    const node_id left_column = part_of(out, out.copy(left), column);
    const node_id right_column = part_of(out, out.copy(right), column);
    columns.push_back(apply_binary(out, operation, left_column, right_column));
  }
  return out.construct(matrix, columns);
}

// The right operand as WGSL wants it beside a left one of this shape.
inline node_id fit_right(output& out, binary_operator operation, numeric::shape left,
                         node_id right) {
  right = convert(out, right,
                  is_shift(operation) ? numeric::shift_count_for(left.scalar) : left.scalar);
  return numeric::is_arithmetic(operation) ? right : repeat(out, right, left.rows);
}

inline node_id apply_binary(output& out, binary_operator operation, node_id left, node_id right) {
  const numeric::shape first = out.shape(left);
  const numeric::shape second = out.shape(right);
  if (!first.exists() || !second.exists()) {
    return out.make(binary{operation}, {left, right});
  }
  const scalar_kind common =
      is_shift(operation) ? widened(first.scalar) : promoted(first.scalar, second.scalar);
  left = concretise(out, convert(out, left, common));
  if (!numeric::is_arithmetic(operation)) {
    left = repeat(out, left, second.rows);
  }
  right = fit_right(out, operation, out.shape(left), right);
  const bool has_matrix = first.is_matrix() || second.is_matrix();
  const bool is_by_component =
      first.is_scalar() || second.is_scalar() || has_same_size(first, second);
  if (has_matrix && is_by_component && numeric::is_arithmetic(operation) &&
      operation != binary_operator::multiply && !result_size(operation, first, second).exists()) {
    return apply_by_columns(out, operation, left, right);
  }
  const bool differs = operation == binary_operator::bit_xor && common == scalar_kind::boolean;
  return out.make(binary{differs ? binary_operator::not_equal : operation}, {left, right});
}

inline node_id apply_unary(output& out, unary_operator operation, node_id operand) {
  operand = widen(out, operand);
  const numeric::shape shape = out.shape(operand);
  if (operation == unary_operator::negate && shape.is_matrix()) {
    return apply_binary(out, binary_operator::multiply, operand,
                        make_number(out, shape.scalar, -1));
  }
  if (operation == unary_operator::negate && is_unsigned(shape.scalar)) {
    return apply_binary(out, binary_operator::subtract, make_number(out, shape.scalar, 0), operand);
  }
  // Loop tests are negated on the way to a `break`, and often were before.
  const auto* inner = out.tree[operand].try_as<unary>();
  if (inner != nullptr && inner->operation == operation &&
      operation == unary_operator::logical_not) {
    return out.tree.child(operand, 0);
  }
  return out.make(unary{operation}, {operand});
}

}  // namespace heddle::ast::detail::importing
