// Operators on the operands that C-like languages allow, in the forms that WGSL has.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include <heddle/ast/import/constructors.hpp>

namespace heddle::ast::detail::importing {

inline node_id apply_binary(output& out, binary_operator operation, node_id left, node_id right);

inline node_id refuse_operands(output& out, binary_operator operation, node_id left,
                               node_id right) {
  return out.refuse("'", name_of(operation), "' on '", type_name(out.tree, out.tree[left].type),
                    "' and '", type_name(out.tree, out.tree[right].type), "'");
}

inline node_id apply_to_matrix(output& out, binary_operator operation, node_id left,
                               node_id right) {
  const type first = out.tree.type_of(left);
  const type second = out.tree.type_of(right);
  const type_id matrix = out.tree[first.columns > 1 ? left : right].type;
  const bool has_scalar = first.rows == 1 || second.rows == 1;
  if (operation == binary_operator::multiply) {
    const std::size_t rows = first.columns > 1 ? first.rows : second.columns;
    const type_id product = shaped(first.scalar, rows, first.columns > 1 ? second.columns : 1);
    return out.compute(binary{operation}, has_scalar ? matrix : product, {left, right});
  }
  if (operation > binary_operator::remainder ||
      (!has_scalar && out.tree[left].type != out.tree[right].type)) {
    return refuse_operands(out, operation, left, right);
  }
  if (operation <= binary_operator::subtract && !has_scalar) {
    return out.compute(binary{operation}, matrix, {left, right});
  }
  left = out.settle(left);
  right = out.settle(right);
  std::vector<node_id> columns;
  for (std::size_t column = 0; column < out.tree[matrix].columns; ++column) {
    const node_id left_column = part_of(out, out.copy(left), column);
    const node_id right_column = part_of(out, out.copy(right), column);
    columns.push_back(apply_binary(out, operation, left_column, right_column));
  }
  return assemble(out, matrix, columns);
}

inline node_id apply_shift(output& out, binary_operator operation, node_id left, node_id right) {
  const std::size_t rows = std::max(out.tree.type_of(left).rows, out.tree.type_of(right).rows);
  left = repeat(out, concretise(out, left), rows);
  right = repeat(out, convert(out, right, scalar_kind::u32), rows);
  right = allowed_or_late(out, right, [](double count) { return count < 32; });
  return out.compute(binary{operation}, out.tree[left].type, {left, right});
}

inline node_id apply_binary(output& out, binary_operator operation, node_id left, node_id right) {
  if (!out.tree.type_of(left).is_numeric() || !out.tree.type_of(right).is_numeric()) {
    return refuse_operands(out, operation, left, right);
  }
  if (is_shift(operation)) {
    return apply_shift(out, operation, left, right);
  }
  std::array operands{left, right};
  const std::size_t rows = unify(out, operands);
  left = operands[0];
  right = operands[1];
  if (out.tree.type_of(left).columns > 1 || out.tree.type_of(right).columns > 1) {
    return apply_to_matrix(out, operation, left, right);
  }
  const scalar_kind scalar = out.tree.type_of(left).scalar;
  if (operation > binary_operator::remainder) {
    left = repeat(out, left, rows);
    right = repeat(out, right, rows);
  } else if (scalar == scalar_kind::boolean) {
    return refuse_operands(out, operation, left, right);
  } else if (operation >= binary_operator::divide && is_integer(scalar)) {
    right = allowed_or_late(out, right, [](double divisor) { return divisor != 0; });
  }
  if (operation == binary_operator::bit_xor && scalar == scalar_kind::boolean) {
    operation = binary_operator::not_equal;
  }
  const type_id type = shaped(is_comparison(operation) ? scalar_kind::boolean : scalar, rows);
  return out.compute(binary{operation}, type, {left, right});
}

inline node_id apply_unary(output& out, unary_operator operation, node_id operand) {
  const type_id id = out.tree[operand].type;
  const type shape = out.tree[id];
  std::vector<double> known = known_components(out, operand);
  if (!known.empty() && operation != unary_operator::complement) {
    for (double& value : known) {
      value = operation == unary_operator::negate ? -value : 1 - value;
    }
    return make_literal(out, id, known);
  }
  if (operation == unary_operator::negate && shape.columns > 1) {
    return apply_binary(out, binary_operator::multiply, operand,
                        make_number(out, shape.scalar, -1));
  }
  if (operation == unary_operator::negate && shape.scalar == scalar_kind::u32) {
    return apply_binary(out, binary_operator::subtract, make_number(out, shape.scalar, 0), operand);
  }
  // Loop tests are negated on the way to a `break`, and often were before.
  const auto* inner = out.tree[operand].try_as<unary>();
  if (inner != nullptr && inner->operation == unary_operator::logical_not) {
    return out.tree.child(operand, 0);
  }
  operand = concretise(out, operand);
  return out.compute(unary{operation}, out.tree[operand].type, {operand});
}

}  // namespace heddle::ast::detail::importing
