// The reference AST's answers to what rename and prune unused ask for.
#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <string_view>

#include <heddle/ast/adapter/semantics.hpp>
#include <heddle/core/config.hpp>
#include <heddle/host/names.hpp>

namespace heddle::ast {

// Calls `visit(type)` for each type that a declaration or an expression may have to spell out.
template <std::invocable<type_id> Visit>
void for_each_named_type(const module& tree, node_id id, Visit visit) {
  const node& item = tree[id];
  switch (item.kind()) {
    case kind_of<function>:
      visit(tree[item.as<function>().symbol].type);
      for (const symbol_id parameter : tree.parameters(item.as<function>().symbol)) {
        visit(tree[parameter].type);
      }
      break;
    case kind_of<type_declaration>:
      for (const member& field :
           tree.types.members(tree[item.as<type_declaration>().symbol].type)) {
        visit(field.type);
      }
      break;
    case kind_of<declaration>:
      visit(tree[item.as<declaration>().symbol].type);
      break;
    case kind_of<literal>:
    case kind_of<construct>:
    case kind_of<intrinsic>:
    case kind_of<native>:
      visit(item.type);
      break;
    default:
      break;
  }
}

template <class Adapter>
class naming_members {
 public:
  name_id name_key(symbol_id id) const { return tree()[id].name; }

  bool is_name_taken(std::string_view text) const {
    return static_cast<bool>(tree().names.find(text));
  }

  void set_name(symbol_id id, std::string_view text) const {
    tree()[id].name = tree().names.intern(text);
  }

  // An override with an `@id` is found by that number.
  bool has_public_name(symbol_id id) const {
    return tree()[id].kind == symbol_kind::override_ && !tree()[tree()[id].attributes].id;
  }

  std::size_t member_count(node_id id) const { return members_of(id).size(); }

  std::string_view member_name(node_id id, std::size_t index) const {
    return tree()[members_of(id)[index].name];
  }

  void set_member_name(node_id id, std::size_t index, std::string_view text) const {
    members_of(id)[index].name = tree().names.intern(text);
  }

  template <std::invocable<symbol_id> Visit>
  void for_each_mention(node_id id, Visit visit) const {
    // Most nodes are expressions of a numeric type, which names nothing.
    if (tree()[id].kind() <= kind_of<declaration> || tree().type_of(id).kind > type_kind::matrix) {
      visit_mentions(id, visit);
    }
  }

 private:
  friend Adapter;
  naming_members() = default;

  const semantics_adapter& host() const { return static_cast<const Adapter&>(*this); }
  module& tree() const { return host().tree(); }

  template <std::invocable<symbol_id> Visit>
  HEDDLE_NOINLINE void visit_mentions(node_id id, Visit& visit) const {
    for_each_named_type(tree(), id, [&](type_id named) { for_each_symbol_in(named, visit); });
    if (tree()[id].template is<function>()) {
      const signature& entry = tree().signature_of(host().symbol_of(id));
      const auto& [x, y, z] = entry.workgroup_size;
      for (const extent size : {x, y, z, entry.subgroup_size}) {
        if (size.override_symbol) {
          visit(size.override_symbol);
        }
      }
    }
  }

  std::span<member> members_of(node_id id) const {
    return tree().types.members(host().symbol_type(host().symbol_of(id)));
  }

  template <std::invocable<symbol_id> Visit>
  void for_each_symbol_in(type_id id, Visit& visit) const {
    for (; tree()[id].kind > type_kind::matrix; id = tree()[id].element) {
      if (const symbol_id size = tree()[id].count.override_symbol) {
        visit(size);
      }
      // The result of `frexp` is a struct that nothing declares.
      if (const symbol_id named = tree().types.structure_of(id).symbol; tree()[named].declaration) {
        visit(named);
      }
    }
  }
};

// For code that reads or changes only names.
class naming_adapter : public semantics_adapter, public naming_members<naming_adapter> {
 public:
  using semantics_adapter::semantics_adapter;
  using semantics_adapter::tree;
};

}  // namespace heddle::ast
