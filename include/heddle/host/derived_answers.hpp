// Gives an adapter the answers that follow from its Types tier, so that it states each fact once:
//
//   using adapter = heddle::with_derived_answers<my_basic_adapter>;
//
// The basic adapter has the Symbols tier, `is_constant`, `is_mutable`, `type_of`, `symbol_type`,
// `same_type`, and the members of host/types.hpp. Each of its intrinsics is one of WGSL's built-in
// functions; any other may do anything.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <heddle/host/building.hpp>
#include <heddle/host/collectives.hpp>

namespace heddle {

template <class Basic>
  requires tree_tier<Basic>
class with_derived_answers : public Basic {
 public:
  using Basic::Basic;
  using typename Basic::node;
  using typename Basic::symbol;
  using typename Basic::type;

  constexpr bool is_void(type own) { return family_of_type(own) == type_family::void_; }

  constexpr bool is_boolean(type own) {
    const type_facts facts = this->describe_type(own);
    return facts.family == type_family::numeric && facts.scalar == scalar_kind::boolean &&
           facts.rows == 1;
  }

  constexpr bool has_value(node item) {
    return is_expression(this->category(item)) && !is_void(this->type_of(item));
  }

  constexpr bool is_pointer(node item) {
    return has_value(item) && is_pointer_or_address(family_of_type(this->type_of(item)));
  }

  constexpr bool is_copyable(node item) { return has_value(item) && can_copy(this->type_of(item)); }

  constexpr std::optional<std::int64_t> integer_value(node item) {
    if (!this->is_constant(item)) {
      return std::nullopt;
    }
    const type_facts facts = this->describe_type(this->type_of(item));
    const std::optional<constant_scalars> scalars = this->constant_value(item);
    if (!scalars || facts.family != type_family::numeric || facts.rows != 1 ||
        !is_integer(facts.scalar)) {
      return std::nullopt;
    }
    if (scalars->empty()) {
      return 0;
    }
    return scalars->front() < 0x1p63 ? std::optional(static_cast<std::int64_t>(scalars->front()))
                                     : std::nullopt;
  }

  constexpr intrinsic_effect effect(node item) {
    const std::optional<builtin_function> builtin = builtin_at(item);
    return builtin ? effect_of(*builtin) : intrinsic_effect::unknown;
  }

  constexpr heddle::collective collective(node item) {
    const std::optional<builtin_function> builtin = builtin_at(item);
    if (builtin == builtin_function::texture_load) {
      return collective_of(*builtin,
                           this->describe_type(this->type_of(this->child(item, 0))).access);
    }
    return builtin ? collective_of(*builtin) : heddle::collective::varying;
  }

  constexpr std::string_view operation_name(node item) {
    if (const std::optional<builtin_function> builtin = builtin_at(item)) {
      return name_of(*builtin);
    }
    return is_a(*this, item, category::call) ? std::string_view(this->name(this->symbol_of(item)))
                                             : "operation";
  }

  constexpr heddle::variation variation(symbol input, node function) {
    const bool is_entry = this->is_entry_point(function);
    return variation_of(this->describe_symbol(input).attributes.builtin,
                        is_entry ? this->describe_entry_point(function).stage : shader_stage::none);
  }

  constexpr std::optional<heddle::storage> pointee(symbol parameter)
    requires(static_language<Basic>.pointers_are_transient)
  {
    const type_facts facts = this->describe_type(this->symbol_type(parameter));
    return facts.family == type_family::pointer
               ? std::optional(storage_in(facts.space, facts.access))
               : std::nullopt;
  }

 private:
  constexpr type_family family_of_type(type own) { return this->describe_type(own).family; }

  constexpr bool can_copy(type whole) {
    const type_facts facts = this->describe_type(whole);
    if (facts.family == type_family::array) {
      return facts.count != 0 && can_copy(this->part_type(whole, 0));
    }
    for (std::size_t index = 0; facts.family == type_family::structure && index < facts.count;
         ++index) {
      if (!can_copy(this->part_type(whole, index))) {
        return false;
      }
    }
    return facts.family == type_family::numeric || facts.family == type_family::pointer ||
           facts.family == type_family::structure;
  }

  constexpr std::optional<builtin_function> builtin_at(node item) {
    return detail::operation_if<builtin_function>(*this, item);
  }
};

}  // namespace heddle
