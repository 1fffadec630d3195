// Unary, binary and short-circuit operators, and the statements that write to a place.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <heddle/ast/typing/accesses.hpp>

namespace heddle::ast::typing {

class operator_rules : public access_rules {
 public:
  using access_rules::access_rules;

  node_id unary(unary_operator operation, node_id operand, std::uint32_t offset) {
    const ast::node& item = tree_[operand];
    const ast::type& type = tree_[item.type];
    if (type.columns != 1 || !numeric::operand_scalars(operation).contains(type.scalar)) {
      return fail_to_apply(name_of(operation), {&operand, 1}, offset);
    }
    return add({.payload = ast::unary{operation},
                .type = item.type,
                .source_offset = offset,
                .phase = item.phase},
               {&operand, 1});
  }

  node_id binary(binary_operator operation, node_id left, node_id right, std::uint32_t offset) {
    const phase when = std::max(tree_[left].phase, tree_[right].phase);
    const type_id type = fit_operands(operation, left, right, when, offset);
    if (!type) {
      return {};
    }
    return add_operation(
        {.payload = ast::binary{operation}, .type = type, .source_offset = offset, .phase = when},
        left, right);
  }

  // `&&` and `||`. Call `begin_logical` before the right side is parsed: if `left` settles the
  // result, no value is an error until the matching `end_logical`.
  void begin_logical(bool is_and, node_id left) { evaluator_.enter_right_side(is_and, left); }

  node_id end_logical(bool is_and, node_id left, node_id right, std::uint32_t offset) {
    evaluator_.leave_right_side(is_and, left);
    const std::array operands{left, right};
    if (tree_[left].type != ast::bool_type || tree_[right].type != ast::bool_type) {
      return fail_to_apply(is_and ? "&&" : "||", operands, offset);
    }
    return add({.payload = is_and ? ast::payload(ast::logical_and{}) : ast::logical_or{},
                .type = ast::bool_type,
                .source_offset = offset,
                .phase = latest_phase(operands)},
               operands);
  }

  // How many open `&&` and `||` skip their right side. Set it to 0 around an array's size, which
  // is always evaluated, and after an error that abandons an expression. Returns the old count.
  std::uint32_t exchange_skipping(std::uint32_t count) {
    return evaluator_.exchange_skipping(count);
  }

  node_id assignment(node_id place, node_id value, std::uint32_t offset) {
    if (!require_writable(place) ||
        !convert(value, tree_[place].type, "the new value of a variable")) {
      return {};
    }
    return tree_.add({.payload = ast::assignment{}, .source_offset = offset}, {place, value});
  }

  node_id compound_assignment(binary_operator operation, node_id place, node_id value,
                              std::uint32_t offset) {
    const type_id type = require_writable(place)
                             ? fit_operands(operation, place, value, phase::runtime, offset)
                             : type_id{};
    if (!type) {
      return {};
    }
    if (type != tree_[place].type) {
      return fail(offset, "cannot assign ", quote(type), ", the result of '", name_of(operation),
                  "', to ", quote_type_of(place));
    }
    return add_operation({.payload = ast::compound_assignment{operation}, .source_offset = offset},
                         place, value);
  }

  node_id increment(binary_operator operation, node_id place, std::uint32_t offset) {
    const bool is_up = operation == binary_operator::add;
    if (!require_writable(place) ||
        !require_integer(place, is_up ? "the operand of '++'" : "the operand of '--'")) {
      return {};
    }
    return tree_.add({.payload = ast::increment{operation}, .source_offset = offset}, {place});
  }

 private:
  // Converts the operands, and returns the type of the result.
  type_id fit_operands(binary_operator operation, node_id left, node_id right, phase when,
                       std::uint32_t offset) {
    const ast::type& first = tree_.type_of(left);
    const ast::type& second = tree_.type_of(right);
    const numeric::shape result =
        numeric::result_size(operation, shape_of(first), shape_of(second));
    scalar_set kinds =
        numeric::operand_scalars(operation) & allowed_in(when) & targets_of(first.scalar);
    if (!is_shift(operation)) {
      kinds = kinds & targets_of(second.scalar);
    } else if (!targets_of(second.scalar).contains(scalar_kind::u32)) {
      kinds = {};
    }
    if (result.rows == 0 || kinds.empty()) {
      return fail_to_apply(name_of(operation), std::array{left, right}, offset);
    }
    const scalar_kind kind = kinds.first();
    if (!coerce(left, kind) || !coerce(right, is_shift(operation) ? scalar_kind::u32 : kind)) {
      return {};
    }
    return ast::numeric_type(is_comparison(operation) ? scalar_kind::boolean : kind, result.rows,
                             result.columns);
  }

  // Only a constant integer on the right has rules of its own.
  node_id add_operation(const ast::node& fresh, node_id left, node_id right) {
    const std::array operands{left, right};
    return tree_[right].value && is_integer(tree_.type_of(right).scalar)
               ? add_checked(fresh, operands)
               : add(fresh, operands);
  }

  HEDDLE_COLD failure fail_to_apply(std::string_view operation, node_span operands,
                                    std::uint32_t offset) {
    if (load_all(operands)) {
      fail(offset, "cannot apply '", operation, "' to ", quote_type_of(operands[0]),
           operands.size() == 1 ? "" : concat(" and ", quote_type_of(operands[1])));
    }
    return {};
  }

  bool require_writable(node_id place) const {
    const ast::node& target = tree_[place];
    return (target.access == access_mode::read_write && tree_[target.type].constructible) ||
           fail_to_write(place);
  }

  HEDDLE_COLD bool fail_to_write(node_id place) const {
    const ast::node& target = tree_[place];
    if (!target.is_place()) {
      return fail(target.source_offset, "cannot assign to ", describe_value(place));
    }
    if (target.access != access_mode::read_write) {
      return fail(target.source_offset, "cannot assign to read-only memory in the '",
                  name_of(target.space), "' address space");
    }
    return fail(target.source_offset, "cannot assign to the whole of ", quote(target.type),
                tree_[target.type].kind == type_kind::atomic ? "; use atomicStore" : "");
  }
};

}  // namespace heddle::ast::typing
