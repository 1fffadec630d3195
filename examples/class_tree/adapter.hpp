// The whole adapter. Each file in adapter/ adds tiers to the one before it, and this one adds the
// Types tier, which only heddle::ast::import needs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <heddle/host/types.hpp>

#include "class_tree/adapter/editing.hpp"

namespace class_tree {

class adapter : public editing_adapter {
 public:
  using editing_adapter::editing_adapter;

  static heddle::type_facts describe_type(type which) {
    using enum heddle::type_family;
    switch (which->kind) {
      case type_kind::boolean:
        return {numeric, heddle::scalar_kind::boolean};
      case type_kind::integer:
        return {numeric, heddle::scalar_kind::i32};
      case type_kind::array:
        return {.family = array, .count = static_cast<std::uint32_t>(which->count)};
      case type_kind::structure:
        return {.family = structure,
                .count = static_cast<std::uint32_t>(which->fields.size()),
                .name = which->definition->name};
      case type_kind::pointer:
        return {.family = pointer,
                .space = heddle::address_space::function,
                .access = heddle::access_mode::read_write};
      default:
        return {};
    }
  }

  static type part_type(type whole, std::size_t index) {
    return whole->fields.empty() ? whole->element : whole->fields[index].type;
  }

  static heddle::member_facts describe_member(type whole, std::size_t index) {
    return {whole->fields[index].name};
  }

  static heddle::symbol_facts<symbol> describe_symbol(symbol named) {
    heddle::symbol_facts<symbol> facts{.block = named->instance,
                                       .field = static_cast<std::uint32_t>(named->field)};
    if (named->kind == entity_kind::builtin) {
      facts.attributes.builtin = heddle::builtin_value::local_invocation_index;
    } else if (named->kind == entity_kind::buffer || named->kind == entity_kind::uniform) {
      facts.attributes = {.group = 0, .binding = named->binding};
    }
    return facts;
  }

  static heddle::entry_point_facts describe_entry_point(node function) {
    return {heddle::shader_stage::compute, {symbol_of(function)->workgroup_size, 1, 1}};
  }

  static heddle::operation describe_operation(node item) {
    switch (item->kind()) {
      case node_kind::member_access:
        return heddle::operations::member{
            static_cast<std::uint32_t>(item->as<member_access>().field)};
      case node_kind::barrier:
        return heddle::builtin_function::workgroup_barrier;
      case node_kind::call:
        return heddle::operations::unsupported{"a native function"};
      default:
        break;
    }
    const opcode operation = item->as<operator_node>().operation;
    if (is_unary(operation)) {
      return *heddle::from_name<heddle::unary_operator>(syntax_of(operation).text);
    }
    return *heddle::from_name<heddle::binary_operator>(syntax_of(operation).text);
  }

  static std::optional<heddle::constant_scalars> constant_value(node item) {
    if (item->kind() != node_kind::literal) {
      return std::nullopt;
    }
    return heddle::constant_scalars{static_cast<double>(item->as<literal>().value)};
  }
};

}  // namespace class_tree
