// The host that generic passes see in a module of the reference AST:
//
//   heddle::ast::adapter host{module};
//   heddle::walk(host, policy);
//
// The core is `factory_adapter`, which extends `semantics_adapter` and `tree_adapter`. Each other
// base uses only that core.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <heddle/ast/adapter/building.hpp>
#include <heddle/ast/adapter/collectives.hpp>
#include <heddle/ast/adapter/contexts.hpp>
#include <heddle/ast/adapter/names.hpp>
#include <heddle/ast/adapter/pointers.hpp>
#include <heddle/ast/adapter/sizes.hpp>
#include <heddle/ast/adapter/types.hpp>
#include <heddle/ast/typing/check_types.hpp>

namespace heddle::ast {

class adapter : public factory_adapter,
                public context_members<adapter>,
                public pointer_members<adapter>,
                public collective_members<adapter>,
                public naming_members<adapter> {
 public:
  using optional_members =
      member_list<members::location, members::has_annotations, members::for_each_mention,
                  members::set_name, members::member_count, members::has_public_name,
                  members::is_decided, members::operator_fits, members::check_types,
                  members::filters, members::make_borrow, members::can_be_field,
                  members::convert_pointer>;

  using factory_adapter::factory_adapter;
  using factory_adapter::tree;

  type_facts describe_type(type whole) const { return detail::facts_of(tree(), whole); }
  type part_type(type whole, std::size_t index) const {
    return tree().types.part_type(whole, index);
  }

  member_facts describe_member(type whole, std::size_t index) const {
    const member& field = tree().types.members(whole)[index];
    return {.name = std::string(tree()[field.name]),
            .offset = field.offset,
            .attributes = tree()[field.attributes]};
  }

  symbol_facts<symbol> describe_symbol(symbol id) const {
    return {.attributes = tree()[tree()[id].attributes], .space = tree()[id].space};
  }

  // A size that an override gives is 0.
  entry_point_facts describe_entry_point(node function) const {
    const signature& entry = tree().signature_of(symbol_of(function));
    const auto& [x, y, z] = entry.workgroup_size;
    return {entry.stage, {x.value, y.value, z.value}};
  }

  void check_types(node top, diagnostics& messages) const {
    typing::check_types(tree(), top, messages);
  }

  operation describe_operation(node id) const { return detail::operation_of(tree()[id]); }

  std::optional<constant_scalars> constant_value(node id) const {
    scalar_buffer scalars;
    if (!append_constant(id, scalars)) {
      return std::nullopt;
    }
    return constant_scalars(scalars.begin(), scalars.end());
  }

  bool append_constant(node id, scalar_buffer& scalars) const {
    return detail::append_scalars(tree(), tree()[id], scalars);
  }

  static constexpr bool can_make(heddle::category kind, const basic_operation& /*operation*/) {
    return detail::general_factory::can_make(kind);
  }

  static constexpr bool can_make(scalar_kind /*scalar*/) { return true; }

  node make_node(heddle::category kind, const node_request<type, symbol>& asked,
                 std::span<const node> children) const {
    return factory().make_node(kind, asked, children);
  }

  symbol make_symbol(const symbol_request<type>& asked) const {
    return factory().make_symbol(asked);
  }

  type make_type(const type_facts& facts, type part) const {
    return factory().make_type(facts, part);
  }

  type make_structure(std::string_view stem, std::span<const field_request<type>> fields) const {
    small_stack<member> members;
    for (const field_request<type>& field : fields) {
      members.push({.name = tree().names.intern(field.name), .type = field.type});
    }
    return add_structure(stem, members.from(0));
  }

  node make_input(node entry_point, builtin_value wanted, type held) const {
    return factory().make_input(symbol_of(entry_point), wanted, held);
  }

  void insert_parameter(node function, std::size_t index, symbol added) const {
    factory().insert_parameter(symbol_of(function), index, added);
  }

  void set_symbol(node id, symbol named) const { factory().set_symbol(id, named); }

  node make_length(type whole) const { return detail::size_factory(tree()).length(whole); }

  node make_runtime_length(node place) const {
    return detail::size_factory(tree()).runtime_length(place);
  }

  node make_invocation_count(node entry_point) const {
    return detail::size_factory(tree()).invocation_count(symbol_of(entry_point));
  }

 private:
  detail::general_factory factory() const { return detail::general_factory(tree()); }
};

}  // namespace heddle::ast
