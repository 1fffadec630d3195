// Makes typed nodes for passes and imports. It checks and folds nothing: operands must already fit.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>

#include <heddle/ast/module.hpp>

namespace heddle::ast {

// A list of detached nodes, from braces or from any contiguous range outside the module.
struct node_list : std::span<const node_id> {
  using std::span<const node_id>::span;
  node_list(std::span<const node_id> nodes) : span(nodes) {}
  node_list(std::initializer_list<node_id> nodes) : span(nodes.begin(), nodes.size()) {}
};

// A new node takes the source offset of its first child that has one.
class builder {
 public:
  explicit builder(module& tree) : tree_(&tree) {}

  node_id statement(payload kind, node_list children = {}) const {
    return add({.payload = kind}, children);
  }

  // A run-time value.
  node_id value(payload kind, type_id type, node_list operands = {}) const {
    return add({.payload = kind, .type = type}, operands);
  }

  node_id constant(constant_id id) const {
    const type_id type = (*tree_)[id].type;
    return add({.payload = literal{id}, .type = type, .value = id, .phase = phase::constant}, {});
  }

  node_id integer(type_id type, std::int64_t number) const {
    return constant(tree_->constants.integer(type, number));
  }

  node_id zero(type_id type) const { return constant(tree_->constants.zero(type)); }

  node_id reference_to(symbol_id id) const { return add(tree_->reference_node(id), {}); }

  node_id member_of(node_id object, std::uint32_t member) const {
    const type_id type = tree_->types.part_type((*tree_)[object].type, member);
    return access(member_access{member}, type, {object});
  }

  node_id element_of(node_id object, node_id subscript) const {
    return access(index_access{}, tree_->type_of(object).element, {object, subscript});
  }

  node_id component_of(node_id vector, std::uint8_t component) const {
    return access(swizzle{1, component}, tree_->type_of(vector).element, {vector});
  }

  node_id address(node_id place) const {
    const node& target = (*tree_)[place];
    return value(address_of{}, tree_->types.pointer(target.space, target.type, target.access),
                 {place});
  }

  node_id pointee(node_id pointer, dereference form = {}) const {
    const type& from = tree_->type_of(pointer);
    return add({.payload = form, .type = from.element, .space = from.space, .access = from.access},
               {pointer});
  }

  node_id assign(node_id place, node_id source) const {
    return statement(assignment{}, {place, source});
  }

  // A symbol in a function, with a name that nothing else has.
  symbol_id local(symbol_kind kind, std::string_view stem, type_id type) const {
    return local(kind, tree_->names.fresh(stem), type);
  }

  symbol_id local(symbol_kind kind, name_id name, type_id type) const {
    const bool is_variable = kind == symbol_kind::variable;
    return tree_->symbols.add({.kind = kind,
                               .space = is_variable ? address_space::function : address_space::none,
                               .access = is_variable ? access_mode::read_write : access_mode::none,
                               .name = name,
                               .type = type});
  }

  node_id declare(symbol_id id, node_id initialiser = {}) const {
    const node_id result = statement(declaration{id}, {initialiser});
    (*tree_)[id].declaration = result;
    return result;
  }

  // A new struct with a name that nothing else has. Its symbol's declaration is still detached.
  type_id declare_structure(std::string_view stem, std::span<const member> members) const {
    const symbol_id id = tree_->symbols.add({.kind = symbol_kind::structure,
                                             .at_module_scope = true,
                                             .name = tree_->names.fresh(stem)});
    (*tree_)[id].type = tree_->types.add_structure(id, members);
    (*tree_)[id].declaration = statement(type_declaration{id});
    return (*tree_)[id].type;
  }

 private:
  // Part of a place is a place.
  node_id access(payload kind, type_id type, node_list operands) const {
    const node& object = (*tree_)[operands[0]];
    return add({.payload = kind, .type = type, .space = object.space, .access = object.access},
               operands);
  }

  HEDDLE_INLINE node_id add(node fresh, node_list children) const {
    for (const node_id child : children) {
      if (fresh.source_offset == no_offset) {
        fresh.source_offset = (*tree_)[child].source_offset;
      }
    }
    tree_->is_compact = false;
    return tree_->add(fresh, std::span<const node_id>(children));
  }

  module* tree_;
};

}  // namespace heddle::ast
