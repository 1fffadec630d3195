// Constant evaluation by WGSL's rules, one typed node at a time. Callers go from the leaves up, so
// nothing here recurses.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <heddle/ast/detail/constant_converter.hpp>
#include <heddle/ast/detail/operand_checker.hpp>
#include <heddle/ast/module.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/numeric/fold.hpp>

namespace heddle::ast {

// A method that fails reports a located error, and returns false or null.
class evaluator {
 public:
  // The most scalars that a constructor may put in a constant. Constants share their parts, so a
  // few lines could otherwise describe one that no emitter can write out.
  static constexpr std::uint64_t scalar_limit = 1U << 20U;

  evaluator(module& tree, diagnostics& messages)
      : tree_(&tree), messages_(&messages), converter_(tree) {}

  // Gives a value to a node whose operands all have one, and makes its phase `constant`.
  bool evaluate(node_id id) {
    constant_id value = passes_checks(id) ? fold(id) : constant_id{};
    if (!value && is_skipping()) {
      value = stand_in((*tree_)[id].type);
    }
    (*tree_)[id].value = value;
    (*tree_)[id].phase = phase::constant;
    return static_cast<bool>(value);
  }

  // The rules for a node with only some constant operands, such as `x / 0` and `a[-1]`.
  bool check(node_id id) { return is_skipping() || passes_checks(id); }

  // Checks each component of an integer operand, if it has a value.
  bool check_range(node_id id, std::int64_t lowest, std::int64_t highest, std::string_view what) {
    return is_skipping() || checker().check_range(id, lowest, highest, what);
  }

  // To a type of the same shape, as its constructor does.
  constant_id convert(constant_id value, type_id wanted, std::uint32_t source_offset) {
    const constant_id converted = converter_.convert(value, wanted);
    return converted ? converted : failed_conversion(wanted, source_offset);
  }

  // Call these around the right side of `&&` and `||`. Where a constant left side decides the
  // result, nothing is an error, and what has no value is zero.
  void enter_right_side(bool is_and, node_id left) { skipping_ += decides(is_and, left) ? 1 : 0; }
  void leave_right_side(bool is_and, node_id left) { skipping_ -= decides(is_and, left) ? 1 : 0; }
  std::uint32_t exchange_skipping(std::uint32_t count) { return std::exchange(skipping_, count); }

 private:
  bool is_skipping() const { return skipping_ != 0; }

  bool decides(bool is_and, node_id left) const {
    const node& side = (*tree_)[left];
    return side.value && side.type == bool_type && (*tree_)[side.value].boolean() != is_and;
  }

  diagnostics& sink() { return is_skipping() ? ignored_ : *messages_; }
  detail::operand_checker checker() { return {*tree_, sink()}; }
  bool passes_checks(node_id id) { return checker().check(id); }

  constant_id stand_in(type_id type) {
    ignored_.clear();
    return tree_->constants.zero(type);
  }

  HEDDLE_COLD constant_id fail(std::uint32_t source_offset, std::string_view message) {
    if (!is_skipping()) {
      messages_->error(tree_->locate(source_offset), message);
    }
    return {};
  }

  HEDDLE_COLD constant_id failed_conversion(type_id wanted, std::uint32_t source_offset) {
    return is_skipping() ? stand_in(wanted) : fail(source_offset, converter_.problem());
  }

  constant_id operand(node_id id, std::size_t slot) const {
    return (*tree_)[tree_->child(id, slot)].value;
  }

  constant_id part(node_id id, std::size_t index) {
    return tree_->constants.part(tree_->types, operand(id, 0), index);
  }

  constant_id fold(node_id id) {
    const node& item = (*tree_)[id];
    switch (item.kind()) {
      case kind_of<reference>:
        return (*tree_)[item.as<reference>().symbol].value;
      case kind_of<member_access>:
        return part(id, item.as<member_access>().member);
      case kind_of<index_access>:
        return part(id, (*tree_)[operand(id, 1)].bits);
      case kind_of<swizzle>:
        return fold_swizzle(id, item.as<swizzle>());
      case kind_of<unary>:
        return fold_unary(id, item.as<unary>().operation);
      case kind_of<binary>:
        return fold_binary(id, item.as<binary>().operation);
      case kind_of<logical_and>:
      case kind_of<logical_or>:
        return operand(id, decides(item.is<logical_and>(), tree_->child(id, 0)) ? 0 : 1);
      case kind_of<conditional>:
        return operand(id, (*tree_)[operand(id, 0)].boolean() ? 1 : 2);
      case kind_of<construct>:
        return fold_construct(id);
      case kind_of<intrinsic>:
        return fold_call(id, item.as<intrinsic>().function);
      default:
        return item.value ? item.value : fail(item.source_offset, "this is not a constant");
    }
  }

  constant_id fold_swizzle(node_id id, swizzle selection) {
    std::array<constant_id, 4> parts;
    for (std::size_t index = 0; index < selection.count; ++index) {
      parts[index] = part(id, selection.component(index));
    }
    return selection.count == 1
               ? parts[0]
               : tree_->constants.composite((*tree_)[id].type, {parts.data(), selection.count});
  }

  numeric::value operand_value(node_id id, std::size_t slot) const {
    return numeric_value(*tree_, operand(id, slot));
  }

  constant_id fold_unary(node_id id, unary_operator operation) {
    const type& result = tree_->type_of(id);
    // Most are the sign of a literal.
    if (result.kind == type_kind::scalar) {
      const std::uint64_t bits =
          numeric::detail::fold_unary(operation, (*tree_)[operand(id, 0)].bits, result.scalar);
      return tree_->constants.integer((*tree_)[id].type, static_cast<std::int64_t>(bits));
    }
    return add_constant(*tree_, *numeric::fold(operation, operand_value(id, 0)));
  }

  // The operands have their types, and have passed the checks.
  constant_id fold_binary(node_id id, binary_operator operation) {
    const numeric::value left = operand_value(id, 0);
    const numeric::value right = operand_value(id, 1);
    const numeric::value result =
        numeric::detail::fold_binary(operation, left, right, shape_of(tree_->type_of(id)));
    if (result.is_valid()) {
      return add_constant(*tree_, result);
    }
    return no_result(id, concat(left.text(), ' ', name_of(operation), ' ', right.text()));
  }

  constant_id fold_call(node_id id, builtin_function function) {
    if (!can_fold(function)) {
      return fail((*tree_)[id].source_offset, concat(name_of(function), " is not constant"));
    }
    const std::size_t count = tree_->children(id).size();
    std::array<numeric::value, 4> arguments;
    for (std::size_t slot = 0; slot < count; ++slot) {
      arguments[slot] = operand_value(id, slot);
    }
    if (tree_->type_of(id).structure) {
      const auto [first, second] = numeric::split(function, arguments[0]);
      const std::array parts{add_constant(*tree_, first), add_constant(*tree_, second)};
      return tree_->constants.composite((*tree_)[id].type, parts);
    }
    const numeric::value result =
        numeric::detail::fold_builtin(function, arguments, shape_of(tree_->type_of(id)));
    if (result.is_valid()) {
      return add_constant(*tree_, result);
    }
    std::string list = arguments[0].text();
    for (std::size_t slot = 1; slot < count; ++slot) {
      list += concat(", ", arguments[slot].text());
    }
    return no_result(id, concat(name_of(function), '(', list, ')'));
  }

  HEDDLE_COLD constant_id no_result(node_id id, std::string_view operation) {
    return fail((*tree_)[id].source_offset, concat("'", operation, "' has no value that fits in '",
                                                   type_name(*tree_, (*tree_)[id].type), "'"));
  }

  constant_id fold_construct(node_id id) {
    const node& item = (*tree_)[id];
    const type& whole = (*tree_)[item.type];
    const std::span<const node_id> arguments = tree_->children(id);
    if (arguments.empty()) {
      return tree_->constants.zero(item.type);
    }
    const std::size_t part_count = whole.columns > 1 ? whole.columns : whole.rows;
    if (whole.is_numeric() && (arguments.size() == 1 || arguments.size() != part_count)) {
      return regroup(id);
    }
    if (is_too_large(item.type)) {
      return fail(item.source_offset,
                  concat("this constant is too large: the limit is ", scalar_limit, " scalars"));
    }
    small_stack<constant_id, 16> parts;
    for (const node_id argument : arguments) {
      parts.push((*tree_)[argument].value);
    }
    return tree_->constants.composite(item.type, parts.from(0));
  }

  // A constructor of a scalar, vector or matrix whose arguments are not its parts.
  constant_id regroup(node_id id) {
    const node& item = (*tree_)[id];
    const type& whole = (*tree_)[item.type];
    const std::span<const node_id> arguments = tree_->children(id);
    const node& first = (*tree_)[arguments[0]];
    if (arguments.size() == 1 && first.type == whole.element) {
      return tree_->constants.splat(item.type, first.value);
    }
    if (arguments.size() == 1) {
      return first.type == item.type ? first.value
                                     : convert(first.value, item.type, first.source_offset);
    }
    numeric::value result(shape_of(whole));
    for (const node_id argument : arguments) {
      const numeric::value values = numeric_value(*tree_, (*tree_)[argument].value);
      for (std::size_t index = 0; index < values.size(); ++index) {
        result.push_bits(values.bits(index));
      }
    }
    return add_constant(*tree_, result);
  }

  bool is_too_large(type_id id) {
    // A scalar has at least two bytes, so only a large type needs counting.
    if ((*tree_)[id].size <= 2 * scalar_limit) {
      return false;
    }
    while (scalar_counts_.size() <= id.index()) {
      scalar_counts_.push_back(count_scalars(type_id(scalar_counts_.size())));
    }
    return scalar_counts_[id.index()] > scalar_limit;
  }

  // The types that it is made of are already counted. The count stops just past the limit.
  std::uint64_t count_scalars(type_id id) const {
    const type& whole = (*tree_)[id];
    std::uint64_t count = std::uint64_t{whole.rows} * whole.columns;
    if (whole.kind == type_kind::array) {
      count = whole.count.value * scalar_counts_[whole.element.index()];
    } else if (whole.structure) {
      for (const member& field : tree_->types.members(id)) {
        count += scalar_counts_[field.type.index()];
      }
    }
    return std::min(count, scalar_limit + 1);
  }

  module* tree_;
  diagnostics* messages_;
  diagnostics ignored_;
  detail::constant_converter converter_;
  std::vector<std::uint64_t> scalar_counts_;
  std::uint32_t skipping_ = 0;
};

}  // namespace heddle::ast
