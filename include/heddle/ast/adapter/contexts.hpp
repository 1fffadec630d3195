// The reference AST's factories for threading a context.
//
// A context that borrows has pointers or handles among its members. Metal allows that and WGSL
// does not.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include <heddle/ast/adapter/factories.hpp>
#include <heddle/core/small_stack.hpp>

namespace heddle::ast {

template <class Adapter>
class context_members {
 public:
  struct context {
    type_id structure;
    name_id holder_name;
    small_stack<symbol_id> variables{};
  };

  // WGSL has no name for the result of frexp, so a struct cannot hold one.
  bool can_be_field(symbol_id variable) const {
    type_id part = host().symbol_type(variable);
    while (tree()[part].kind == type_kind::array) {
      part = tree()[part].element;
    }
    return !tree().types.structure_of(part).predeclared;
  }

  context make_context(std::span<const symbol_id> variables) const {
    small_stack<member> members(host().scratch());
    side_table<name_id, bool> used(host().scratch());
    for (const symbol_id variable : variables) {
      const name_id own = tree()[variable].name;
      const bool clashes = std::exchange(used[own], true);
      members.push({.name = clashes ? tree().names.fresh(host().name(variable)) : own,
                    .type = field_type(variable),
                    .source_offset = tree()[variable].source_offset});
    }
    leave_private_space(variables);
    const type_id structure = host().add_structure("Context", members.from(0));
    context made{structure, tree().names.fresh("context"),
                 small_stack<symbol_id>(host().scratch())};
    made.variables.append(variables);
    return made;
  }

  symbol_id make_holder(const context& shared) const {
    return tree().symbols.add({.kind = symbol_kind::variable,
                               .space = address_space::function,
                               .access = access_mode::read_write,
                               .name = shared.holder_name,
                               .type = shared.structure});
  }

  symbol_id add_holder_parameter(node_id function, const context& shared) const {
    const type_id pointer =
        tree().types.pointer(address_space::function, shared.structure, access_mode::read_write);
    const symbol_id holder = tree().symbols.add(
        {.kind = symbol_kind::parameter, .name = shared.holder_name, .type = pointer});
    signature& owner = tree().signatures[tree()[host().symbol_of(function)].signature];
    tree().parameter_lists.append(owner.parameters, holder);
    return holder;
  }

  void pass_holder(node_id call, symbol_id holder) const {
    const node_id named = host().make_reference(holder);
    const node_id argument = host().is_pointer(named) ? named : host().build().address(named);
    tree().append(call, argument);
  }

  node_id make_field(symbol_id holder, const context& shared, std::size_t field) const {
    const node_id place = field_place(holder, field);
    return is_held_by_address(shared.variables[field]) ? host().build().pointee(place) : place;
  }

  node_id make_borrow(symbol_id holder, const context& shared, std::size_t field) const {
    const symbol_id variable = shared.variables[field];
    const node_id named = host().make_reference(variable);
    const node_id value = is_held_by_address(variable) ? host().build().address(named) : named;
    return host().build().assign(field_place(holder, field), value);
  }

 private:
  friend Adapter;
  context_members() = default;

  const factory_adapter& host() const { return static_cast<const Adapter&>(*this); }
  module& tree() const { return host().tree(); }

  // A context is in the function address space, and a place or a pointer says which space it is in.
  void leave_private_space(std::span<const symbol_id> variables) const {
    side_table<symbol_id, bool> moves(host().scratch());
    bool moves_any = false;
    for (const symbol_id variable : variables) {
      moves[variable] = tree()[variable].space == address_space::private_;
      moves_any = moves_any || moves[variable];
    }
    if (!moves_any) {
      return;
    }
    const bool moves_all = std::ranges::all_of(tree().children(host().root()), [&](node_id item) {
      const symbol_id declared = host().symbol_of(item);
      return tree()[declared].space != address_space::private_ || moves.get(declared);
    });
    std::size_t index = 0;
    for (node& place : tree().nodes) {
      ++index;
      if (place.space == address_space::private_ &&
          (moves_all || moves.get(heddle::variable_of(host(), node_id(index))))) {
        place.space = address_space::function;
      }
    }
    if (moves_all) {
      retype_private_pointers();
    }
  }

  void retype_private_pointers() const {
    side_table<type_id, type_id> replacements(host().scratch());
    bool has_any = false;
    for (std::size_t index = 1; index < tree().types.size(); ++index) {
      if (const type& old = tree()[type_id(index)]; old.space == address_space::private_) {
        replacements[type_id(index)] =
            tree().types.pointer(address_space::function, old.element, old.access);
        has_any = true;
      }
    }
    const auto retype_each = [&](auto& table) {
      for (auto& item : table) {
        item.type = replacements.get(item.type) ? replacements.get(item.type) : item.type;
      }
    };
    if (has_any) {
      retype_each(tree().nodes);
      retype_each(tree().symbols);
    }
  }

  bool is_held_by_address(symbol_id variable) const {
    const address_space space = tree()[variable].space;
    return space >= address_space::workgroup && space != address_space::handle;
  }

  type_id field_type(symbol_id variable) const {
    const symbol named = tree()[variable];
    return is_held_by_address(variable)
               ? tree().types.pointer(named.space, named.type, named.access)
               : named.type;
  }

  node_id field_place(symbol_id holder, std::size_t field) const {
    node_id object = host().make_reference(holder);
    if (host().is_pointer(object)) {
      object = host().build().pointee(object, {.implied = true});
    }
    return host().build().member_of(object, static_cast<std::uint32_t>(field));
  }
};

}  // namespace heddle::ast
