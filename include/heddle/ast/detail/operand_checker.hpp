// Reports the constant operands of a node that WGSL refuses, even where the result is not constant.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <heddle/ast/numeric_values.hpp>
#include <heddle/ast/type_name.hpp>
#include <heddle/numeric/operand_rules.hpp>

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
        return check_operation(item.as<binary>().operation, operands);
      case kind_of<compound_assignment>:
        return check_operation(item.as<compound_assignment>().operation, operands);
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
    return passes(numeric::check_range(known_value(*tree_, id), 0, lowest, highest, what),
                  {&id, 1});
  }

 private:
  static constexpr std::int64_t unbounded = std::numeric_limits<std::int64_t>::max();

  bool has_value(node_id id) const { return static_cast<bool>((*tree_)[id].value); }

  // Zero for a scalar that has no value.
  std::int64_t integer(node_id id) const { return (*tree_)[(*tree_)[id].value].integer(); }

  template <class... Parts>
  HEDDLE_COLD HEDDLE_NOINLINE bool fail(node_id id, const Parts&... parts) const {
    messages_->error(tree_->locate((*tree_)[id].source_offset), concat(parts...));
    return false;
  }

  bool passes(const numeric::verdict& refused, std::span<const node_id> operands) const {
    return !refused || fail(operands[refused->operand], refused->message);
  }

  template <class Operation>
  bool check_operation(Operation operation, std::span<const node_id> operands) const {
    const auto known = [&](std::size_t slot) { return known_value(*tree_, operands[slot]); };
    const scalar_kind kind = tree_->type_of(operands[0]).scalar;
    return passes(numeric::check_operands(operation, kind, known), operands);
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
    if (function == builtin_function::buffer_view ||
        function == builtin_function::buffer_array_view) {
      return check_view(call, arguments);
    }
    return arguments.empty() || check_operation(function, arguments);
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
