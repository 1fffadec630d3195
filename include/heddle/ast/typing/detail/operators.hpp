// Unary, binary and short-circuit operators, and the statements that write to a place.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <heddle/ast/typing/detail/accesses.hpp>

namespace heddle::ast::typing::detail {

HEDDLE_COLD inline failure fail_to_apply(context& in, std::string_view operation,
                                         node_span operands, std::uint32_t offset) {
  if (load_all(in, operands)) {
    in.fail(offset, "cannot apply '", operation, "' to ", in.quote_type_of(operands[0]),
            operands.size() == 1 ? "" : concat(" and ", in.quote_type_of(operands[1])));
  }
  return {};
}

inline node_id make_unary(context& in, unary_operator operation, node_id operand,
                          std::uint32_t offset) {
  const node& item = in.tree[operand];
  const type& type = in.tree[item.type];
  if (type.columns != 1 || !numeric::operand_scalars(operation).contains(type.scalar)) {
    return fail_to_apply(in, name_of(operation), {&operand, 1}, offset);
  }
  return in.add({.payload = unary{operation},
                 .type = item.type,
                 .source_offset = offset,
                 .phase = item.phase},
                {&operand, 1});
}

// Converts the operands, and returns the type of the result.
inline type_id fit_operands(context& in, binary_operator operation, node_id left, node_id right,
                            phase when, std::uint32_t offset) {
  const type& first = in.tree.type_of(left);
  const type& second = in.tree.type_of(right);
  const numeric::shape result = numeric::result_size(operation, shape_of(first), shape_of(second));
  scalar_set kinds =
      numeric::operand_scalars(operation) & allowed_in(when) & targets_of(first.scalar);
  if (!is_shift(operation)) {
    kinds = kinds & targets_of(second.scalar);
  } else if (!targets_of(second.scalar).contains(numeric::shift_count_for(first.scalar))) {
    kinds = {};
  }
  if (result.rows == 0 || kinds.empty()) {
    return fail_to_apply(in, name_of(operation), std::array{left, right}, offset);
  }
  const scalar_kind kind = kinds.first();
  if (!coerce(in, left, kind) ||
      !coerce(in, right, is_shift(operation) ? numeric::shift_count_for(kind) : kind)) {
    return {};
  }
  return numeric_type(is_comparison(operation) ? scalar_kind::boolean : kind, result.rows,
                      result.columns);
}

// Only a constant integer on the right has rules of its own.
inline node_id add_operation(context& in, const node& fresh, node_id left, node_id right) {
  const std::array operands{left, right};
  return in.tree[right].value && is_integer(in.tree.type_of(right).scalar)
             ? in.add_checked(fresh, operands)
             : in.add(fresh, operands);
}

inline node_id make_binary(context& in, binary_operator operation, node_id left, node_id right,
                           std::uint32_t offset) {
  const phase when = std::max(in.tree[left].phase, in.tree[right].phase);
  const type_id type = fit_operands(in, operation, left, right, when, offset);
  if (!type) {
    return {};
  }
  return add_operation(
      in, {.payload = binary{operation}, .type = type, .source_offset = offset, .phase = when},
      left, right);
}

inline node_id make_logical(context& in, bool is_and, node_id left, node_id right,
                            std::uint32_t offset) {
  const std::array operands{left, right};
  if (in.tree[left].type != bool_type || in.tree[right].type != bool_type) {
    return fail_to_apply(in, is_and ? "&&" : "||", operands, offset);
  }
  return in.add({.payload = is_and ? payload(logical_and{}) : logical_or{},
                 .type = bool_type,
                 .source_offset = offset,
                 .phase = in.latest_phase(operands)},
                operands);
}

HEDDLE_COLD inline bool fail_to_write(const context& in, node_id place) {
  const node& target = in.tree[place];
  if (!target.is_place()) {
    return in.fail(target.source_offset, "cannot assign to ", describe_value(in, place));
  }
  if (target.access != access_mode::read_write) {
    return in.fail(target.source_offset, "cannot assign to read-only memory in the '",
                   name_of(target.space), "' address space");
  }
  return in.fail(target.source_offset, "cannot assign to the whole of ", in.quote(target.type),
                 in.tree[target.type].kind == type_kind::atomic ? "; use atomicStore" : "");
}

inline bool require_writable(const context& in, node_id place) {
  const node& target = in.tree[place];
  return (target.access == access_mode::read_write && in.is_copyable(in.tree[target.type])) ||
         fail_to_write(in, place);
}

inline node_id make_assignment(context& in, node_id place, node_id value, std::uint32_t offset) {
  if (!require_writable(in, place) ||
      !convert(in, value, in.tree[place].type, "the new value of a variable")) {
    return {};
  }
  return in.tree.add({.payload = assignment{}, .source_offset = offset}, {place, value});
}

inline node_id make_compound_assignment(context& in, binary_operator operation, node_id place,
                                        node_id value, std::uint32_t offset) {
  const type_id type = require_writable(in, place)
                           ? fit_operands(in, operation, place, value, phase::runtime, offset)
                           : type_id{};
  if (!type) {
    return {};
  }
  if (type != in.tree[place].type) {
    return in.fail(offset, "cannot assign ", in.quote(type), ", the result of '",
                   name_of(operation), "', to ", in.quote_type_of(place));
  }
  return add_operation(in, {.payload = compound_assignment{operation}, .source_offset = offset},
                       place, value);
}

inline node_id make_increment(context& in, binary_operator operation, node_id place,
                              std::uint32_t offset) {
  const bool is_up = operation == binary_operator::add;
  if (!require_writable(in, place) ||
      !require_integer(in, place, is_up ? "the operand of '++'" : "the operand of '--'")) {
    return {};
  }
  return in.tree.add({.payload = increment{operation}, .source_offset = offset}, {place});
}

}  // namespace heddle::ast::typing::detail
