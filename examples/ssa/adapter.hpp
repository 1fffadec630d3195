// The whole adapter. Each file in adapter/ adds tiers to the one before it, and this one adds the
// Types tier, which only heddle::ast::import needs.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <heddle/host/types.hpp>

#include "ssa/adapter/meaning.hpp"

namespace ssa {

class adapter : public meaning_adapter {
 public:
  using optional_members = heddle::member_list<heddle::members::location, heddle::members::uses,
                                               heddle::members::set_name>;

  using meaning_adapter::meaning_adapter;

  static heddle::type_facts describe_type(type which) {
    using enum heddle::type_family;
    using enum heddle::scalar_kind;
    constexpr heddle::scalar_kind scalars[] = {none, boolean, i32, u32, f32};
    constexpr heddle::address_space spaces[] = {heddle::address_space::function,
                                                heddle::address_space::private_,
                                                heddle::address_space::storage};
    switch (which->kind) {
      case type_kind::none:
        return {};
      case type_kind::array:
        return {.family = array, .count = which->count};
      case type_kind::structure:
        return {.family = structure, .count = which->count, .name = which->name};
      case type_kind::pointer:
        return {.family = pointer, .space = spaces[static_cast<std::size_t>(which->space)]};
      default:
        return {.family = numeric,
                .scalar = scalars[static_cast<std::size_t>(which->scalar())],
                .rows = static_cast<std::uint8_t>(which->words)};
    }
  }

  static type part_type(type whole, std::size_t index) { return whole->part(index); }

  static heddle::member_facts describe_member(type whole, std::size_t index) {
    return {whole->fields[index].name};
  }

  static heddle::symbol_facts<symbol> describe_symbol(symbol named) {
    if (storage(named) == heddle::storage::device) {
      return {.attributes = {.group = 0, .binding = named->definition->binding}};
    }
    return {.names_place = !is_variable(named) && named->type->kind == type_kind::reference};
  }

  static heddle::entry_point_facts describe_entry_point(node /*function*/) {
    return {heddle::shader_stage::compute};
  }

  static heddle::operation describe_operation(node item) {
    const instruction& own = as_instruction(item);
    if (own.field) {
      return heddle::operations::member{*own.field};
    }
    // The IR lists its operators in the order in which Heddle does.
    const auto after = [&](opcode first) {
      return static_cast<int>(own.code) - static_cast<int>(first);
    };
    if (own.code >= opcode::add) {
      return static_cast<heddle::binary_operator>(after(opcode::add));
    }
    if (own.code >= opcode::negate) {
      return static_cast<heddle::unary_operator>(after(opcode::negate));
    }
    return *heddle::from_name<heddle::builtin_function>(spelling(own.code));
  }

  static std::optional<heddle::constant_scalars> constant_value(node item) {
    const std::optional<std::int64_t> integer = integer_value(item);
    return heddle::constant_scalars{integer ? static_cast<double>(*integer)
                                            : std::bit_cast<float>(*yielded(item)->bits)};
  }
};

}  // namespace ssa
