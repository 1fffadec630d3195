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

class context_adapter : public factory_adapter {
 public:
  using factory_adapter::factory_adapter;

  struct context {
    type_id structure;
    name_id holder_name;
    small_stack<symbol_id> variables{};
  };

  // WGSL has no name for the result of frexp, so a struct cannot hold one.
  bool can_be_field(symbol variable) const {
    type_id part = symbol_type(variable);
    while (tree()[part].kind == type_kind::array) {
      part = tree()[part].element;
    }
    return !tree().types.structure_of(part).predeclared;
  }

  context make_context(std::span<const symbol> variables) const {
    small_stack<member> members;
    side_table<name_id, bool> used;
    for (const symbol variable : variables) {
      const name_id own = tree()[variable].name;
      const bool clashes = std::exchange(used[own], true);
      members.push({.name = clashes ? tree().names.fresh(name(variable)) : own,
                    .type = field_type(variable),
                    .source_offset = tree()[variable].source_offset});
    }
    leave_private_space(variables);
    const type_id structure = add_structure("Context", members.from(0));
    context made{structure, tree().names.fresh("context")};
    made.variables.append(variables);
    return made;
  }

  symbol make_holder(const context& shared) const {
    return tree().symbols.add({.kind = symbol_kind::variable,
                               .space = address_space::function,
                               .access = access_mode::read_write,
                               .name = shared.holder_name,
                               .type = shared.structure});
  }

  symbol add_holder_parameter(node function, const context& shared) const {
    const type_id pointer =
        tree().types.pointer(address_space::function, shared.structure, access_mode::read_write);
    const symbol holder = tree().symbols.add(
        {.kind = symbol_kind::parameter, .name = shared.holder_name, .type = pointer});
    signature& owner = tree().signatures[tree()[symbol_of(function)].signature];
    tree().parameter_lists.append(owner.parameters, holder);
    return holder;
  }

  void pass_holder(node call, symbol holder) const {
    const node named = make_reference(holder);
    const node argument = is_pointer(named) ? named : build().address(named);
    tree().append(call, argument);
  }

  node make_field(symbol holder, const context& shared, std::size_t field) const {
    const node place = field_place(holder, field);
    return is_held_by_address(shared.variables[field]) ? build().pointee(place) : place;
  }

  node make_borrow(symbol holder, const context& shared, std::size_t field) const {
    const symbol variable = shared.variables[field];
    const node named = make_reference(variable);
    const node value = is_held_by_address(variable) ? build().address(named) : named;
    return build().assign(field_place(holder, field), value);
  }

 protected:
  type_id add_structure(std::string_view stem, std::span<const member> members) const {
    const type_id structure = build().declare_structure(stem, members);
    declare_before_functions(tree()[tree().types.structure_of(structure).symbol].declaration);
    return structure;
  }

 private:
  // A context is in the function address space, and a place or a pointer says which space it is in.
  void leave_private_space(std::span<const symbol> variables) const {
    side_table<symbol, bool> moves;
    bool moves_any = false;
    for (const symbol variable : variables) {
      moves[variable] = tree()[variable].space == address_space::private_;
      moves_any = moves_any || moves[variable];
    }
    if (!moves_any) {
      return;
    }
    const bool moves_all = std::ranges::all_of(tree().children(root()), [&](node item) {
      const symbol declared = symbol_of(item);
      return tree()[declared].space != address_space::private_ || moves.get(declared);
    });
    std::size_t index = 0;
    for (ast::node& place : tree().nodes) {
      ++index;
      if (place.space == address_space::private_ &&
          (moves_all || moves.get(heddle::variable_of(*this, node(index))))) {
        place.space = address_space::function;
      }
    }
    if (moves_all) {
      retype_private_pointers();
    }
  }

  void retype_private_pointers() const {
    side_table<type_id, type_id> replacements;
    bool has_any = false;
    for (std::size_t index = 1; index < tree().types.size(); ++index) {
      if (const ast::type& old = tree()[type_id(index)]; old.space == address_space::private_) {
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

  bool is_held_by_address(symbol variable) const {
    const address_space space = tree()[variable].space;
    return space >= address_space::workgroup && space != address_space::handle;
  }

  type_id field_type(symbol variable) const {
    const ast::symbol named = tree()[variable];
    return is_held_by_address(variable)
               ? tree().types.pointer(named.space, named.type, named.access)
               : named.type;
  }

  node field_place(symbol holder, std::size_t field) const {
    node object = make_reference(holder);
    if (is_pointer(object)) {
      object = build().pointee(object, {.implied = true});
    }
    return build().member_of(object, static_cast<std::uint32_t>(field));
  }

  // The struct's members may be of any type that the module declares, so functions go last.
  void declare_before_functions(node declaration) const {
    small_stack<node, 128> items;
    const auto add_all = [&](bool functions) {
      for (const node item : tree().children(root())) {
        if (tree()[item].is<function>() == functions) {
          items.push(item);
        }
      }
    };
    add_all(false);
    items.push(declaration);
    add_all(true);
    splice(root(), 0, child_count(root()), items.from(0));
  }
};

}  // namespace heddle::ast
