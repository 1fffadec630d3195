// The Tree, Editing and Roles tiers. Heddle sees `%x = add %a, %b` as three levels: the declaration
// of `%x`, the addition, and its operands. The first two are one instruction.
#pragma once

#include <cstddef>
#include <span>

#include <boost/container_hash/hash.hpp>

#include <heddle/host/roles.hpp>

#include "ssa/compiler/ir.hpp"

namespace ssa {

struct view {
  object* item = nullptr;
  bool is_operation = false;  // The expression under an instruction's declaration.

  explicit operator bool() const { return item != nullptr; }
  friend bool operator==(view, view) = default;
  friend std::size_t hash_value(view key) { return boost::hash_value(key.item) + key.is_operation; }
};

class tree_adapter {
 public:
  using node = view;

  explicit tree_adapter(module& program) : program_(&program) {}

  node root() const { return {program_->root()}; }

  static std::size_t child_count(node parent) {
    if (parent.item->is_operand) {
      return 0;
    }
    return wraps_operation(parent) ? 1
                                   : first_nested(parent) + as_instruction(parent).nested.size();
  }

  static node child(node parent, std::size_t slot) {
    const instruction& item = as_instruction(parent);
    if (wraps_operation(parent)) {
      return {parent.item, true};
    }
    if (slot >= first_nested(parent)) {
      return {item.nested[slot - first_nested(parent)]};
    }
    return {slot < item.operands.size() ? item.operands[slot] : nullptr};
  }

  // Passes edit operands and the instructions that others hold. An operation never leaves its
  // declaration.
  static node take(node parent, std::size_t slot) {
    const node taken = child(parent, slot);
    set(parent, slot, {});
    return taken;
  }

  static void put(node parent, std::size_t slot, node replacement) {
    discard(child(parent, slot));
    set(parent, slot, replacement);
  }

  static void splice(node parent, std::size_t first, std::size_t count,
                     std::span<const node> items) {
    for (std::size_t slot = first; slot < first + count; ++slot) {
      discard(child(parent, slot));
    }
    instruction& item = as_instruction(parent);
    if (item.code <= opcode::switch_) {
      resize_part(item.nested, first - first_nested(parent), count, items.size());
    } else {
      resize_part(item.operands, first, count, items.size());
    }
    for (std::size_t index = 0; index < items.size(); ++index) {
      set(parent, first + index, items[index]);
    }
  }

  static heddle::category category(node item) {
    using enum heddle::category;
    if (item.item->is_operand) {
      return as_operand(item).used->bits ? literal : reference;
    }
    const opcode code = as_instruction(item).code;
    if (wraps_operation(item) || as_instruction(item).field) {
      return wraps_operation(item) ? declaration : member;
    }
    if (code > opcode::max) {
      return code >= opcode::add ? binary : unary;
    }
    // In the order of the opcodes.
    constexpr heddle::category categories[] = {
        module,    function,  block,        branch,        loop,        switch_,     case_clause,
        return_,   break_,    continue_,    break_if,      declaration, declaration, index,
        load,      store,     load_element, store_element, address_of,  dereference, call,
        construct, intrinsic, intrinsic,    intrinsic};
    return categories[static_cast<std::size_t>(code)];
  }

  static bool is_default_case(node clause) { return as_instruction(clause).is_default; }
  static constexpr heddle::language language() { return heddle::wgsl_language; }

  static heddle::source_location location(node item) {
    return {item.item->where.line, item.item->where.column};
  }

 protected:
  module& program() const { return *program_; }
  static instruction& as_instruction(node item) { return *static_cast<instruction*>(item.item); }
  static operand& as_operand(node item) { return *static_cast<operand*>(item.item); }

 private:
  static bool wraps_operation(node item) {
    const instruction& own = as_instruction(item);
    return !item.is_operation && own.result != nullptr && own.code > opcode::let;
  }

  // Operands come first. Heddle's loop has two slots before its body, and a member has no index.
  static std::size_t first_nested(node item) {
    const instruction& own = as_instruction(item);
    if (own.code == opcode::loop) {
      return heddle::loop_slot::body;
    }
    const bool has_one = own.code == opcode::var || own.code == opcode::return_ || own.field;
    return has_one ? 1 : own.operands.size();
  }

  static void set(node parent, std::size_t slot, node item) {
    instruction& own = as_instruction(parent);
    if (slot >= first_nested(parent)) {
      own.nested[slot - first_nested(parent)] = static_cast<instruction*>(item.item);
    } else if (slot < own.operands.size()) {
      own.operands[slot] = static_cast<operand*>(item.item);
    } else if (item) {
      own.operands.push_back(static_cast<operand*>(item.item));
    }
  }

  static void discard(node item) {
    if (item) {
      item.item->is_operand ? as_operand(item).point_at(nullptr) : erase(&as_instruction(item));
    }
  }

  template <class List>
  static void resize_part(List& list, std::size_t first, std::size_t count, std::size_t wanted) {
    const auto start = list.begin() + static_cast<std::ptrdiff_t>(first);
    list.insert(list.erase(start, start + static_cast<std::ptrdiff_t>(count)), wanted, nullptr);
  }

  module* program_;
};

}  // namespace ssa
