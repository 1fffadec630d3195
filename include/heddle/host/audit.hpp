// Checks at compile time that an adapter has no half of a tier, and no mistake in an optional
// member:
//
//   static_assert(heddle::well_formed_adapter<my::adapter>);
//
// Some passes do more for a host that has more tiers, so a tier with one member missing must not
// pass for no tier. `validate` and `check_adapter` ask this of every host.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include <heddle/host/collectives.hpp>
#include <heddle/host/instructions.hpp>
#include <heddle/host/names.hpp>
#include <heddle/host/soundness.hpp>
#include <heddle/host/types.hpp>

namespace heddle {

namespace detail {

namespace required {
HEDDLE_ADAPTER_MEMBER(category, heddle::category);
HEDDLE_ADAPTER_MEMBER(is_default_case, bool);
HEDDLE_ADAPTER_MEMBER(language, heddle::language);
HEDDLE_ADAPTER_MEMBER(symbol_of, void);
HEDDLE_ADAPTER_MEMBER(name, std::string_view);
HEDDLE_ADAPTER_MEMBER(storage, heddle::storage);
HEDDLE_ADAPTER_MEMBER(parameter_count, std::size_t);
HEDDLE_ADAPTER_MEMBER(parameter, void);
HEDDLE_ADAPTER_MEMBER(is_entry_point, bool);
HEDDLE_ADAPTER_MEMBER(has_value, bool);
HEDDLE_ADAPTER_MEMBER(is_constant, bool);
HEDDLE_ADAPTER_MEMBER(is_copyable, bool);
HEDDLE_ADAPTER_MEMBER(is_pointer, bool);
HEDDLE_ADAPTER_MEMBER(effect, intrinsic_effect);
HEDDLE_ADAPTER_MEMBER(is_mutable, bool);
HEDDLE_ADAPTER_MEMBER(type_of, void);
HEDDLE_ADAPTER_MEMBER(symbol_type, void);
HEDDLE_ADAPTER_MEMBER(same_type, bool);
HEDDLE_ADAPTER_MEMBER(is_boolean, bool);
HEDDLE_ADAPTER_MEMBER(is_void, bool);
HEDDLE_ADAPTER_MEMBER(integer_value, std::optional<std::int64_t>);
HEDDLE_ADAPTER_MEMBER(collective, heddle::collective);
HEDDLE_ADAPTER_MEMBER(operation_name, std::string_view);
HEDDLE_ADAPTER_MEMBER(variation, heddle::variation);
}  // namespace required

template <class Member, class... Arguments>
struct call_of {
  template <class Host>
  static constexpr bool fits = Member::template fits<Host, Arguments...>;

  template <class Host, bool Required>
  static constexpr bool find() {
    return find_member<Required, Member, Host, Arguments...>();
  }
};

// A host with most of a tier's members needs the rest.
template <class Host, class... Calls>
constexpr void audit_tier() {
  constexpr bool is_meant = 2 * (std::size_t{Calls::template fits<Host>} + ...) > sizeof...(Calls);
  (Calls::template find<Host, is_meant>(), ...);
}

template <class Host>
constexpr void audit_symbols() {
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;
  audit_tier<Host, call_of<required::symbol_of, node>, call_of<required::name, symbol>,
             call_of<required::storage, symbol>, call_of<required::parameter_count, node>,
             call_of<required::parameter, node, std::size_t>,
             call_of<required::is_entry_point, node>>();
  audit_tier<Host, call_of<required::has_value, node>, call_of<required::is_constant, node>,
             call_of<required::is_copyable, node>, call_of<required::is_pointer, node>,
             call_of<required::effect, node>, call_of<required::is_mutable, symbol>>();
  audit_tier<Host, call_of<required::collective, node>, call_of<required::operation_name, node>,
             call_of<required::variation, symbol, node>>();
  if constexpr (requires { typename type_of<Host>; }) {
    using type = type_of<Host>;
    audit_tier<Host, call_of<required::type_of, node>, call_of<required::symbol_type, symbol>,
               call_of<required::same_type, type, type>, call_of<required::is_boolean, type>,
               call_of<required::is_void, type>, call_of<required::integer_value, node>>();
  }
}

// Each of these concepts fails to compile for a member that is listed or named, and does not fit.
template <class Host>
constexpr void audit_optional_members() {
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;
  static_cast<void>(
      offers_member<members::has_annotations, Host, node> +
      offers_member<members::filters, Host, node> + offers_member<members::is_decided, Host, node> +
      offers_member<members::is_implicit, Host, symbol> +
      offers_member<members::has_public_name, Host, symbol> +
      offers_member<members::can_be_field, Host, symbol> + lists_module_variables<Host> +
      lists_mentions<Host> + lists_uses<Host> + has_nameless_blocks<Host> + renames_symbols<Host> +
      renames_members<Host> + lists_builtin_names<Host> + checks_operators<Host> +
      checks_types<Host> + borrows_variables<Host> + converts_pointers_in_place<Host>);
}

// What the language calls for is asked only by the passes that use it. A wrong one fails here too.
template <class Host>
constexpr void audit_language_members() {
  using node = node_of<Host>;
  static_cast<void>(gives_passing<Host>);
  if constexpr (!has_constant_language<Host>) {
    static_cast<void>(offers_member<members::is_postfix, Host, node> +
                      offers_member<members::pointee, Host, symbol_of<Host>> +
                      offers_member<members::make_zero, Host, symbol_of<Host>> +
                      offers_member<members::make_operation, Host, node, node, node>);
  }
}

template <class Host>
constexpr bool audit() {
  using node = node_of<Host>;
  static_assert(
      !requires { Host::declares_variables; } && !requires { Host::spells_mentions; },
      "heddle: declares_variables and spells_mentions are fields of heddle::language");
  static_cast<void>(has_locations<Host> + finds_lists<Host> + finds_statements<Host> +
                    replaces_root<Host> + offers_member<members::refused_edit, Host> +
                    offers_member<members::can_hoist_from, Host, node, std::size_t>);
  audit_tier<Host, call_of<required::category, node>, call_of<required::is_default_case, node>,
             call_of<required::language>>();
  if constexpr (requires { typename symbol_of<Host>; }) {
    audit_symbols<Host>();
  }
  if constexpr (symbols_tier<Host>) {
    audit_optional_members<Host>();
  }
  if constexpr (semantics_tier<Host>) {
    audit_language_members<Host>();
  }
  return true;
}

}  // namespace detail

// It is never false: a mistake is a compile error that names the member.
template <class Host>
concept well_formed_adapter = tree_tier<Host> && detail::audit<std::remove_cvref_t<Host>>();

}  // namespace heddle
