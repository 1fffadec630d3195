// What the nodes mean: the Roles, Symbols and Semantics tiers, and what the analyses ask.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include <heddle/host/collectives.hpp>
#include <heddle/host/soundness.hpp>

#include "class_tree/adapter/tree.hpp"

namespace class_tree {

class meaning_adapter : public tree_adapter {
 public:
  using symbol = entity*;
  using type = const data_type*;
  using tree_adapter::tree_adapter;

  static heddle::category category(node item) {
    using enum heddle::category;
    static constexpr std::array by_kind{
        module,      function,   type_declaration, declaration, group,       block,
        branch,      loop,       do_while,         switch_,     case_clause, expression_statement,
        return_,     break_,     continue_,        literal,     reference,   member,
        index,       address_of, dereference,      unary,       binary,      construct,
        logical_and, logical_or, conditional,      comma,       assignment,  compound_assignment,
        increment,   call,       intrinsic};
    return by_kind[static_cast<std::size_t>(item->kind())];
  }

  static constexpr heddle::language language() {
    return {.has_else_if = true, .variables_start_as_zero = true, .spells_mentions = true};
  }
  static heddle::source_location location(node at) { return {at->where.line, at->where.column}; }
  static bool is_default_case(node clause) { return clause->as<switch_case>().is_default; }

  static symbol symbol_of(node item) { return target_of(*item); }
  static std::string_view name(symbol named) { return named->name; }
  static bool is_implicit(symbol named) { return named->kind == entity_kind::builtin; }
  static bool is_entry_point(node item) { return symbol_of(item)->workgroup_size != 0; }
  static std::size_t parameter_count(node item) { return symbol_of(item)->parameters.size(); }
  static symbol parameter(node item, std::size_t slot) { return symbol_of(item)->parameters[slot]; }

  static heddle::storage storage(symbol named) {
    using enum heddle::storage;
    constexpr std::array by_kind{local,  parameter, invocation, input, workgroup,
                                 device, uniform,   function,   type};
    return by_kind[static_cast<std::size_t>(named->kind)];
  }

  // Both enums list `in`, `out` and `inout` in that order.
  static heddle::passing passing(node item, std::size_t slot) {
    return static_cast<heddle::passing>(parameter(item, slot)->mode);
  }

  static bool has_value(node item) { return item->type != nullptr && !is_void(item->type); }
  static bool is_constant(node item) { return item->is_constant; }
  static bool is_copyable(node /*item*/) { return true; }
  static bool is_pointer(node item) { return item->type->kind == type_kind::pointer; }
  static bool is_postfix(node item) { return item->as<increment>().is_postfix; }
  static bool is_mutable(symbol named) { return named->is_writable(); }

  static heddle::intrinsic_effect effect(node item) {
    using enum heddle::intrinsic_effect;
    return item->kind() == node_kind::barrier ? writes_shared : unknown;
  }

  static std::string_view operation_name(node item) {
    return item->kind() == node_kind::barrier ? "barrier" : name(symbol_of(item));
  }

  static heddle::collective collective(node item) {
    using enum heddle::collective;
    return item->kind() == node_kind::barrier ? barrier : varying;
  }

  static heddle::variation variation(symbol /*input*/, node /*function*/) {
    return heddle::variation::between_invocations;
  }

  static type type_of(node item) { return item->type; }
  static type symbol_type(symbol named) { return named->type; }
  static bool same_type(type left, type right) { return left == right; }
  static bool is_boolean(type which) { return which->kind == type_kind::boolean; }
  static bool is_void(type which) { return which->kind == type_kind::void_; }
  static std::optional<std::int64_t> integer_value(node item) { return case_value(*item); }
  static bool operator_fits(node item) { return has_valid_operator(*item); }

  static void for_each_mention(node item, auto visit) {
    for (const symbol mentioned : types_named_by(*item)) {
      visit(mentioned);
    }
  }

  static heddle::block_field<symbol> block_field_of(symbol named) {
    return {block_of(*named), named->field};
  }

  static std::string_view field_name(symbol layout, std::size_t index) {
    return index < layout->type->fields.size() ? layout->type->fields[index].name.c_str() : "";
  }
};

}  // namespace class_tree
