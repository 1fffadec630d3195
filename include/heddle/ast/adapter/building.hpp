// Makes the nodes, symbols and types of the reference AST that host/building.hpp asks for.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <heddle/ast/builder.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/host/building.hpp>
#include <heddle/numeric/scalars.hpp>

namespace heddle::ast::detail {

class general_factory {
 public:
  using request = node_request<type_id, symbol_id>;

  explicit general_factory(module& tree) : tree_(tree), build_(tree) {}

  static constexpr bool can_make(category kind) {
    return kind != category::module && kind != category::type_declaration &&
           kind != category::group && kind != category::do_while && kind != category::comma &&
           kind != category::conditional && kind != category::opaque && !is_memory_operation(kind);
  }

  node_id make_node(category kind, const request& asked, std::span<const node_id> children) const {
    switch (kind) {
      case category::function:
        return tree_[asked.symbol].declaration = build_.statement(function{asked.symbol}, children);
      case category::declaration:
        return build_.declare(asked.symbol, children[0]);
      case category::expression_statement:
        return tree_[children[0]].type ? build_.statement(expression_statement{}, children)
                                       : children[0];
      case category::literal: {
        std::span<const double> scalars = asked.scalars;
        return build_.constant(scalars.empty() ? tree_.constants.zero(asked.type)
                                               : take_constant(asked.type, scalars));
      }
      case category::reference:
        return build_.reference_to(asked.symbol);
      case category::member:
        return build_.member_of(
            children[0], heddle::detail::held_operation<operations::member>(asked.operation).index);
      case category::index:
        return build_.element_of(children[0], children[1]);
      case category::swizzle:
        return make_swizzle(heddle::detail::held_operation<operations::swizzle>(asked.operation),
                            asked.type, children[0]);
      case category::address_of:
        return build_.address(children[0]);
      case category::dereference:
        return build_.pointee(children[0]);
      default:
        return is_expression(kind) && !is_update(kind)
                   ? build_.value(payload_for(kind, asked), asked.type, children)
                   : build_.statement(payload_for(kind, asked), children);
    }
  }

  symbol_id make_symbol(const symbol_request<type_id>& asked) const {
    const symbol_id made = build_.local(kind_for(asked), asked.stem, asked.type);
    if (asked.where == storage::function) {
      tree_[made].signature = tree_.signatures.add({});
    } else if (is_module_variable(asked.where)) {
      tree_[made].space =
          asked.where == storage::workgroup ? address_space::workgroup : address_space::private_;
    }
    tree_[made].at_module_scope =
        asked.where == storage::function || is_module_variable(asked.where);
    return made;
  }

  type_id make_type(const type_facts& facts, type_id part) const {
    switch (facts.family) {
      case type_family::numeric:
        return numeric_type(facts.scalar, facts.rows, facts.columns);
      case type_family::array:
        return tree_.types.array(part, {facts.count});
      case type_family::pointer:
        return tree_.types.pointer(facts.space, part, facts.access);
      default:
        return {};
    }
  }

  // WGSL passes inputs as parameters of the entry point, or as their members.
  node_id make_input(symbol_id entry_point, builtin_value wanted, type_id held) const {
    for (const symbol_id parameter : tree_.parameters(entry_point)) {
      if (tree_[tree_[parameter].attributes].builtin == wanted) {
        return build_.reference_to(parameter);
      }
      const std::span<const member> fields = tree_.types.members(tree_[parameter].type);
      for (std::uint32_t index = 0; index < fields.size(); ++index) {
        if (tree_[fields[index].attributes].builtin == wanted) {
          return build_.member_of(build_.reference_to(parameter), index);
        }
      }
    }
    const symbol_id added = build_.local(symbol_kind::parameter, name_of(wanted), held);
    tree_[added].attributes = tree_.attributes.add({.builtin = wanted});
    insert_parameter(entry_point, tree_.parameters(entry_point).size(), added);
    return build_.reference_to(added);
  }

  void insert_parameter(symbol_id owner, std::size_t index, symbol_id added) const {
    tree_.parameter_lists.splice(tree_.signatures[tree_[owner].signature].parameters, index, 0,
                                 {&added, 1});
  }

  void set_symbol(node_id id, symbol_id named) const {
    node& item = tree_[id];
    if (const auto* old = item.try_as<declaration>()) {
      tree_[named].value = tree_[old->symbol].value;
      tree_[named].declaration = id;
      tree_.set_payload(id, declaration{named});
    } else if (item.is<reference>()) {
      tree_.set_payload(id, reference{named});
      item.space = tree_[named].space;
      item.access = tree_[named].access;
    } else {
      tree_.set_payload(id, call{named});
    }
  }

 private:
  static symbol_kind kind_for(const symbol_request<type_id>& asked) {
    switch (asked.where) {
      case storage::local:
        return asked.is_mutable ? symbol_kind::variable : symbol_kind::let;
      case storage::parameter:
        return symbol_kind::parameter;
      case storage::constant:
        return symbol_kind::constant;
      case storage::function:
        return symbol_kind::function;
      default:
        return symbol_kind::variable;
    }
  }

  static payload payload_for(category kind, const request& asked) {
    switch (kind) {
      case category::branch:
        return branch{};
      case category::loop:
        return loop{};
      case category::switch_:
        return switch_statement{};
      case category::case_clause:
        return case_clause{asked.is_default};
      case category::return_:
        return return_statement{};
      case category::break_:
        return break_statement{};
      case category::continue_:
        return continue_statement{};
      case category::break_if:
        return break_if{};
      case category::discard:
        return discard{};
      case category::unary:
        return unary{heddle::detail::held_operation<unary_operator>(asked.operation)};
      case category::binary:
        return binary{heddle::detail::held_operation<binary_operator>(asked.operation)};
      case category::construct:
        return construct{asked.type};
      case category::logical_and:
        return logical_and{};
      case category::logical_or:
        return logical_or{};
      case category::assignment:
        return assignment{};
      case category::compound_assignment:
        return compound_assignment{
            heddle::detail::held_operation<binary_operator>(asked.operation)};
      case category::increment:
        return increment{heddle::detail::held_operation<binary_operator>(asked.operation)};
      case category::call:
        return call{asked.symbol};
      case category::intrinsic:
        return intrinsic{heddle::detail::held_operation<builtin_function>(asked.operation)};
      default:
        return block{};
    }
  }

  node_id make_swizzle(operations::swizzle lanes, type_id result, node_id vector) const {
    if (lanes.count == 1) {
      return build_.component_of(vector, lanes.components[0]);
    }
    unsigned packed = 0;
    for (std::size_t index = 0; index < lanes.count; ++index) {
      packed |= unsigned{lanes.components[index]} << (2 * index);
    }
    return build_.value(swizzle{lanes.count, static_cast<std::uint8_t>(packed)}, result, {vector});
  }

  // Takes as many scalars from the front as the type has.
  constant_id take_constant(type_id whole, std::span<const double>& scalars) const {
    if (tree_[whole].kind == type_kind::scalar) {
      const double value = scalars.front();
      scalars = scalars.subspan(1);
      return is_float(tree_[whole].scalar)
                 ? tree_.constants.real(whole, value)
                 : tree_.constants.integer(whole, static_cast<std::int64_t>(*numeric::scalar_bits(
                                                      value, tree_[whole].scalar)));
    }
    small_stack<constant_id, 4> parts;
    for (std::uint32_t index = 0; index < tree_.types.part_count(whole); ++index) {
      parts.push(take_constant(tree_.types.part_type(whole, index), scalars));
    }
    return tree_.constants.composite(whole, parts.from(0));
  }

  module& tree_;
  builder build_;
};

}  // namespace heddle::ast::detail
