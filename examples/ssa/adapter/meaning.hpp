// The Symbols, Semantics and Instructions tiers, and what the pointer passes and `rename` ask for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <heddle/host/instructions.hpp>

#include "ssa/adapter/tree.hpp"
#include "ssa/compiler/arithmetic.hpp"

namespace ssa {

class meaning_adapter : public tree_adapter {
 public:
  using symbol = value*;
  using type = const ssa::type*;
  using tree_adapter::tree_adapter;

  static symbol symbol_of(node item) {
    return category(item) == heddle::category::call ? as_instruction(item).callee : yielded(item);
  }

  static std::string_view name(symbol named) { return named->name; }
  static void set_name(symbol named, std::string_view text) { named->name = text; }

  static heddle::storage storage(symbol named) {
    using enum heddle::storage;
    if (named->definition == nullptr || named->definition->code == opcode::function) {
      return named->definition == nullptr ? parameter : function;
    }
    constexpr heddle::storage spaces[] = {local, invocation, device};
    return is_variable(named) ? spaces[static_cast<std::size_t>(named->type->space)] : local;
  }

  static std::size_t parameter_count(node item) { return as_instruction(item).parameters.size(); }
  static symbol parameter(node item, std::size_t index) {
    return as_instruction(item).parameters[index];
  }
  static bool is_entry_point(node item) { return as_instruction(item).is_entry_point; }

  static std::vector<node> uses(symbol named) {
    std::vector<node> all;
    all.reserve(named->uses.size());
    for (operand* const use : named->uses) {
      all.push_back({use});
    }
    return all;
  }

  static bool has_value(node item) { return item.item->is_operand || item.is_operation; }
  static bool is_constant(node item) { return category(item) == heddle::category::literal; }
  static bool is_copyable(node /*item*/) { return true; }
  bool is_pointer(node item) const { return type_of(item)->kind == type_kind::pointer; }
  static heddle::intrinsic_effect effect(node /*item*/) { return heddle::intrinsic_effect::none; }
  static bool is_mutable(symbol named) { return is_variable(named); }

  // Heddle has no reference types: a place has the type of what it stores.
  type type_of(node item) const {
    if (!has_value(item)) {
      return program().make_type(type_kind::none);
    }
    return is_place(item) ? yielded(item)->type->element : yielded(item)->type;
  }

  static type symbol_type(symbol named) {
    const bool stores = is_variable(named) || named->type->kind == type_kind::reference;
    return stores ? named->type->element : named->type;
  }

  static bool same_type(type left, type right) { return left == right; }
  static bool is_boolean(type which) { return which->kind == type_kind::boolean; }
  static bool is_void(type which) { return which->kind == type_kind::none; }

  static std::optional<std::int64_t> integer_value(node item) {
    const value* const constant = is_constant(item) ? yielded(item) : nullptr;
    if (constant == nullptr || constant->type->kind == type_kind::f32) {
      return std::nullopt;
    }
    return widen(constant->type->kind, *constant->bits);
  }

  static bool is_variable(symbol named) {
    return named->definition != nullptr && named->definition->code == opcode::var;
  }

  static bool is_place(node item) {
    return has_value(item) && yielded(item)->type->kind == type_kind::reference;
  }

  static bool is_vector(node item) { return yielded(item)->type->held().kind == type_kind::vector; }

  void retype(node item, heddle::value_form form) const {
    value& changed = *yielded(item);
    changed.type = address_type(*changed.type, form == heddle::value_form::place);
  }

  node make_conversion(heddle::category kind, node given) const {
    const bool is_dereference = kind == heddle::category::dereference;
    const value& from = *yielded(given);
    instruction* const made = program().make_instruction(
        is_dereference ? opcode::dereference : opcode::address_of, given.item->where);
    made->operands = {&as_operand(given)};
    made->result = program().make_value(program().fresh_name(from.name),
                                        address_type(*from.type, is_dereference), made);
    return {made, true};
  }

  static node make_instruction(node operation) { return {operation.item}; }
  node make_reference(symbol named) const { return {program().make_operand(named)}; }

  static void replace_uses(symbol old, symbol replacement) {
    while (!old->uses.empty()) {
      old->uses.back()->point_at(replacement);
    }
  }

 protected:
  static value* yielded(node item) {
    return item.item->is_operand ? as_operand(item).used : as_instruction(item).result;
  }

 private:
  type address_type(const ssa::type& like, bool is_reference) const {
    return program().make_type(is_reference ? type_kind::reference : type_kind::pointer,
                               like.element, 0, like.space);
  }
};

}  // namespace ssa
