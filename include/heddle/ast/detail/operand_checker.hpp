// WGSL's rules for operands that are constant, which hold even where the result is not.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <heddle/ast/detail/components.hpp>
#include <heddle/ast/type_name.hpp>

namespace heddle::ast::detail {

// Each check passes if the operands that it is about have no value.
class operand_checker {
 public:
  operand_checker(const module& tree, diagnostics& messages) : tree_(&tree), messages_(&messages) {}

  bool check(node_id id) const {
    const node& item = (*tree_)[id];
    const std::span<const node_id> operands = tree_->children(id);
    switch (item.kind()) {
      case kind_of<binary>:
        return check_operator(item.as<binary>().operation, operands);
      case kind_of<compound_assignment>:
        return check_operator(item.as<compound_assignment>().operation, operands);
      case kind_of<index_access>:
        return check_subscript(operands[0], operands[1]);
      case kind_of<intrinsic>:
        return check_call(id, item.as<intrinsic>().function, operands);
      default:
        return true;
    }
  }

  // Of every component of an integer scalar or vector.
  bool check_range(node_id id, std::int64_t lowest, std::int64_t highest,
                   std::string_view what) const {
    if (!has_value(id)) {
      return true;
    }
    const components values = value_of(id);
    for (std::size_t index = 0; index < values.size(); ++index) {
      const std::int64_t value = values.integer(index);
      if (value < lowest) {
        return fail(id, what, " must be at least ", lowest, ", but is ", value);
      }
      if (value > highest) {
        return fail(id, what, " must be at most ", highest, ", but is ", value);
      }
    }
    return true;
  }

 private:
  static constexpr std::int64_t unbounded = std::numeric_limits<std::int64_t>::max();

  bool has_value(node_id id) const { return static_cast<bool>((*tree_)[id].value); }
  components value_of(node_id id) const { return {*tree_, (*tree_)[id].value}; }

  // Zero for a scalar that has no value.
  std::int64_t integer(node_id id) const { return (*tree_)[(*tree_)[id].value].integer(); }

  template <class... Parts>
  [[gnu::cold, gnu::noinline]] bool fail(node_id id, const Parts&... parts) const {
    messages_->error(tree_->locate((*tree_)[id].source_offset), concat(parts...));
    return false;
  }

  bool check_operator(binary_operator operation, std::span<const node_id> operands) const {
    const scalar_kind kind = tree_->type_of(operands[0]).scalar;
    if (!is_integer(kind) || !has_value(operands[1])) {
      return true;
    }
    if (is_shift(operation)) {
      return is_abstract(kind) || check_range(operands[1], 0, 31, "the size of a 32-bit shift");
    }
    const bool divides =
        operation == binary_operator::divide || operation == binary_operator::remainder;
    return !divides || check_divisor(operands[1]);
  }

  bool check_divisor(node_id divisor) const {
    const components values = value_of(divisor);
    for (std::size_t index = 0; index < values.size(); ++index) {
      if (values.bits(index) == 0) {
        return fail(divisor, "integer division by zero");
      }
    }
    return true;
  }

  bool check_subscript(node_id object, node_id subscript) const {
    const std::int64_t index = integer(subscript);
    const std::uint32_t count = tree_->types.part_count((*tree_)[object].type);
    if (index >= 0 && (index < count || count == 0)) {
      return true;
    }
    return fail(subscript, "index ", index, " is out of bounds for '",
                type_name(*tree_, (*tree_)[object].type), "'");
  }

  bool check_call(node_id call, builtin_function function,
                  std::span<const node_id> arguments) const {
    switch (function) {
      case builtin_function::clamp:
        return check_limits(arguments[1], arguments[2]);
      case builtin_function::smoothstep:
        return check_edges(arguments[0], arguments[1]);
      case builtin_function::ldexp:
        return check_range(arguments[1], lowest_integer(scalar_kind::abstract_int),
                           exponent_bias(tree_->type_of(call).scalar) + 1, "the exponent of ldexp");
      case builtin_function::extract_bits:
        return check_field(arguments[1], arguments[2]);
      case builtin_function::insert_bits:
        return check_field(arguments[2], arguments[3]);
      case builtin_function::subgroup_broadcast:
      case builtin_function::subgroup_shuffle:
        return check_range(arguments[1], 0, 127, "a subgroup invocation id");
      case builtin_function::subgroup_shuffle_down:
      case builtin_function::subgroup_shuffle_up:
        return check_range(arguments[1], 0, 127, "the delta of a shuffle");
      case builtin_function::subgroup_shuffle_xor:
        return check_range(arguments[1], 0, 127, "the mask of a shuffle");
      case builtin_function::quad_broadcast:
        return check_range(arguments[1], 0, 3, "a quad invocation id");
      case builtin_function::buffer_view:
      case builtin_function::buffer_array_view:
        return check_view(call, arguments);
      default:
        return true;
    }
  }

  // The first component at which two operands have values that are so related.
  std::optional<std::size_t> find_component(decltype(is_less)& related, node_id left,
                                            node_id right) const {
    if (!has_value(left) || !has_value(right)) {
      return std::nullopt;
    }
    const components lefts = value_of(left);
    const components rights = value_of(right);
    for (std::size_t index = 0; index < lefts.size(); ++index) {
      if (related(lefts, rights, index)) {
        return index;
      }
    }
    return std::nullopt;
  }

  bool check_limits(node_id low, node_id high) const {
    const std::optional<std::size_t> wrong = find_component(is_less, high, low);
    return !wrong || fail(low, "the low limit of clamp, ", value_of(low).text(*wrong),
                          ", is greater than the high limit, ", value_of(high).text(*wrong));
  }

  bool check_edges(node_id first, node_id second) const {
    const std::optional<std::size_t> wrong = find_component(is_equal, first, second);
    return !wrong || fail(first, "the edges of smoothstep must differ, but both are ",
                          value_of(first).text(*wrong));
  }

  bool check_field(node_id offset, node_id count) const {
    return !has_value(offset) || !has_value(count) || integer(offset) + integer(count) <= 32 ||
           fail(offset, "a field of ", integer(count), " bits at offset ", integer(offset),
                " does not fit in 32 bits");
  }

  // The arguments are a buffer, an offset and, for bufferArrayView, a size.
  bool check_view(node_id call, std::span<const node_id> arguments) const {
    const type_id viewed = tree_->type_of(call).element;
    const node_id size = arguments.size() == 3 ? arguments[2] : node_id{};
    if (!check_range(arguments[1], 0, unbounded, "the offset of a view") ||
        (has_value(size) && !check_view_size(viewed, size))) {
      return false;
    }
    const std::int64_t offset = integer(arguments[1]);
    if (offset % (*tree_)[viewed].align != 0) {
      return fail(arguments[1], "the offset of a view of '", type_name(*tree_, viewed),
                  "' must be a multiple of ", (*tree_)[viewed].align, ", but is ", offset);
    }
    const std::int64_t smallest = smallest_size(viewed);
    const std::int64_t end = size ? std::max(offset + integer(size), smallest) : offset + smallest;
    const std::uint32_t capacity = (*tree_)[tree_->type_of(arguments[0]).element].count.value;
    return capacity == 0 || end <= capacity ||
           fail(call, "this view needs ", end, " bytes, but the buffer has ", capacity);
  }

  bool check_view_size(type_id viewed, node_id size) const {
    const std::int64_t smallest = smallest_size(viewed);
    if (!check_range(size, smallest, unbounded, "the size of this view")) {
      return false;
    }
    const std::uint32_t stride = (*tree_)[last_part(viewed).type].size;
    return (integer(size) - smallest) % stride == 0 ||
           fail(size, "a view of ", integer(size), " bytes ends inside an element, which has ",
                stride);
  }

  // The array at the end of a type with no fixed size.
  member last_part(type_id id) const {
    return (*tree_)[id].structure ? tree_->types.members(id).back() : member{.type = id};
  }

  // An array with no fixed size has at least one element.
  std::int64_t smallest_size(type_id id) const {
    if (!(*tree_)[id].has_runtime_size) {
      return (*tree_)[id].size;
    }
    const member tail = last_part(id);
    return std::int64_t{tail.offset} + (*tree_)[tail.type].size;
  }

  const module* tree_;
  diagnostics* messages_;
};

}  // namespace heddle::ast::detail
