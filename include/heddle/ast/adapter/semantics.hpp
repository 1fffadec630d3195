// The reference AST's Symbols and Semantics tiers, and what `validate` asks about types.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <heddle/ast/adapter/tree.hpp>
#include <heddle/host/semantics.hpp>

namespace heddle::ast {

class semantics_adapter : public tree_adapter {
 public:
  using symbol = symbol_id;
  using type = type_id;
  using tree_adapter::tree_adapter;

  symbol symbol_of(node id) const {
    const ast::node& item = tree()[id];
    return item.is<reference>() ? item.as<reference>().symbol : symbol_of_other(item);
  }

  std::string_view name(symbol id) const { return tree()[tree()[id].name]; }

  heddle::storage storage(symbol id) const {
    const ast::symbol& named = tree()[id];
    switch (named.kind) {
      case symbol_kind::variable:
        return storage_in(named.space, named.access);
      case symbol_kind::let:
        return storage::local;
      case symbol_kind::parameter:
        return storage::parameter;
      case symbol_kind::function:
        return storage::function;
      case symbol_kind::structure:
        return storage::type;
      default:
        return storage::constant;
    }
  }

  std::size_t parameter_count(node id) const { return tree().parameters(symbol_of(id)).size(); }
  symbol parameter(node id, std::size_t index) const {
    return tree().parameters(symbol_of(id))[index];
  }
  bool is_entry_point(node id) const {
    return tree().signature_of(symbol_of(id)).stage != shader_stage::none;
  }

  bool has_value(node id) const { return static_cast<bool>(tree()[id].type); }
  bool is_constant(node id) const { return tree()[id].phase != phase::runtime; }
  bool is_copyable(node id) const { return tree().type_of(id).constructible || is_pointer(id); }
  bool is_pointer(node id) const { return tree().type_of(id).kind == type_kind::pointer; }

  bool is_decided(node id) const {
    const constant_id left = tree()[child(id, 0)].value;
    return left && tree()[left].boolean() == tree()[id].is<logical_or>();
  }

  bool is_mutable(symbol id) const {
    return tree()[id].kind == symbol_kind::variable && tree()[id].access != access_mode::read &&
           tree()[id].space != address_space::handle;
  }

  intrinsic_effect effect(node id) const {
    const ast::node& item = tree()[id];
    if (const auto* builtin = item.try_as<intrinsic>()) {
      return effect_of(builtin->function);
    }
    const auto* operation = item.try_as<native>();
    return operation != nullptr ? tree().natives[operation->operation].effect
                                : intrinsic_effect::unknown;
  }

  type type_of(node id) const { return tree()[id].type; }
  type symbol_type(symbol id) const { return tree()[id].type; }
  static bool same_type(type left, type right) { return left == right; }
  static bool is_boolean(type id) { return id == bool_type; }
  static bool is_void(type id) { return !id; }

  std::optional<std::int64_t> integer_value(node id) const {
    const ast::type& kind = tree().type_of(id);
    if (!tree()[id].value || kind.kind != type_kind::scalar || !is_integer(kind.scalar)) {
      return std::nullopt;
    }
    return tree()[tree()[id].value].integer();
  }

  bool operator_fits(node id) const {
    const ast::node& item = tree()[id];
    if (const auto* step = item.try_as<increment>()) {
      return step->operation <= binary_operator::subtract;
    }
    const auto* update = item.try_as<compound_assignment>();
    return update == nullptr || !is_comparison(update->operation);
  }

 private:
  static symbol symbol_of_other(const ast::node& item) {
    switch (item.kind()) {
      case kind_of<call>:
        return item.as<call>().callee;
      case kind_of<declaration>:
        return item.as<declaration>().symbol;
      case kind_of<function>:
        return item.as<function>().symbol;
      case kind_of<type_declaration>:
        return item.as<type_declaration>().symbol;
      default:
        return {};
    }
  }
};

}  // namespace heddle::ast
