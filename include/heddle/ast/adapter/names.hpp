// The reference AST's answers to what rename and prune unused ask for.
#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <string_view>

#include <heddle/ast/adapter/collectives.hpp>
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

class naming_adapter : public collective_adapter {
 public:
  using collective_adapter::collective_adapter;

  name_id name_key(symbol id) const { return tree()[id].name; }

  bool is_name_taken(std::string_view text) const {
    return static_cast<bool>(tree().names.find(text));
  }

  void set_name(symbol id, std::string_view text) const {
    tree()[id].name = tree().names.intern(text);
  }

  // An override with an `@id` is found by that number.
  bool has_public_name(symbol id) const {
    return tree()[id].kind == symbol_kind::override_ && !tree()[tree()[id].attributes].id;
  }

  std::size_t member_count(node id) const { return members_of(id).size(); }

  std::string_view member_name(node id, std::size_t index) const {
    return tree()[members_of(id)[index].name];
  }

  void set_member_name(node id, std::size_t index, std::string_view text) const {
    members_of(id)[index].name = tree().names.intern(text);
  }

  template <std::invocable<symbol_id> Visit>
  void for_each_mention(node id, Visit visit) const {
    // Most nodes are expressions of a numeric type, which names nothing.
    if (tree()[id].kind() <= kind_of<declaration> || tree().type_of(id).kind > type_kind::matrix) {
      visit_mentions(id, visit);
    }
  }

 private:
  template <std::invocable<symbol_id> Visit>
  HEDDLE_NOINLINE void visit_mentions(node id, Visit& visit) const {
    for_each_named_type(tree(), id, [&](type_id named) { for_each_symbol_in(named, visit); });
    if (tree()[id].is<function>()) {
      const signature& entry = tree().signature_of(symbol_of(id));
      const auto& [x, y, z] = entry.workgroup_size;
      for (const extent size : {x, y, z, entry.subgroup_size}) {
        if (size.override_symbol) {
          visit(size.override_symbol);
        }
      }
    }
  }

  std::span<member> members_of(node id) const {
    return tree().types.members(symbol_type(symbol_of(id)));
  }

  template <std::invocable<symbol_id> Visit>
  void for_each_symbol_in(type_id id, Visit& visit) const {
    for (; tree()[id].kind > type_kind::matrix; id = tree()[id].element) {
      if (const symbol size = tree()[id].count.override_symbol) {
        visit(size);
      }
      // The result of `frexp` is a struct that nothing declares.
      if (const symbol named = tree().types.structure_of(id).symbol; tree()[named].declaration) {
        visit(named);
      }
    }
  }
};

}  // namespace heddle::ast
