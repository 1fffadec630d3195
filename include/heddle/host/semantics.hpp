// The Semantics tier: what evaluating an expression yields and touches.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include <heddle/host/builtins/traits.hpp>
#include <heddle/host/symbols.hpp>

namespace heddle {

template <class Host>
concept semantics_tier =
    symbols_tier<Host> && requires(Host& host, node_of<Host> node, symbol_of<Host> symbol) {
      // False for a call that returns nothing, and for a statement.
      { host.has_value(node) } -> std::convertible_to<bool>;
      // Its value is fixed before the shader runs. Passes leave such an expression whole.
      { host.is_constant(node) } -> std::convertible_to<bool>;
      // A temporary can hold its value. False for textures, samplers, atomics and unsized arrays.
      { host.is_copyable(node) } -> std::convertible_to<bool>;
      // Its value is a pointer.
      { host.is_pointer(node) } -> std::convertible_to<bool>;
      { host.effect(node) } -> std::same_as<intrinsic_effect>;
      // False for a name of a value, which never changes once it is declared.
      { host.is_mutable(symbol) } -> std::convertible_to<bool>;
    };

// `passing(node, index)`, for an argument of a call or an intrinsic, or a parameter of a function.
// A host with this tier needs it unless its language has no output parameters.
template <class Host>
concept gives_passing =
    detail::find_member<semantics_tier<Host> && static_language<Host>.has_output_parameters,
                        members::passing, Host, node_of<Host>, std::size_t>() ||
    detail::offers_member<members::passing, Host, node_of<Host>, std::size_t>;

template <symbols_tier Host>
constexpr passing passing_of([[maybe_unused]] Host& host, [[maybe_unused]] node_of<Host> node,
                             [[maybe_unused]] std::size_t index) {
  if constexpr (gives_passing<Host>) {
    return host.passing(node, index);
  } else {
    return passing::value;
  }
}

// `is_postfix(increment)`, which a host needs if its language gives increments a value.
template <semantics_tier Host>
constexpr bool is_postfix_increment([[maybe_unused]] Host& host,
                                    [[maybe_unused]] node_of<Host> node) {
  if constexpr (detail::offers_for_language<&language::increments_have_values, members::is_postfix,
                                            Host, node_of<Host>>) {
    return host.category(node) == category::increment && host.is_postfix(node);
  } else {
    return false;
  }
}

// Optional: `is_decided(node)`, for an `&&` or `||` whose constant left side decides it. WGSL then
// does not check the right side for errors such as `x / 0`, so that must not be moved.
template <semantics_tier Host>
constexpr bool is_decided([[maybe_unused]] Host& host, [[maybe_unused]] node_of<Host> node) {
  if constexpr (detail::offers_member<members::is_decided, Host, node_of<Host>>) {
    const category kind = host.category(node);
    return (kind == category::logical_and || kind == category::logical_or) && host.is_decided(node);
  } else {
    return false;
  }
}

// Where a chain of members, subscripts and swizzles starts: `s` in `s.a[i].x`, `*p` in `(*p).x`.
template <roles_tier Host>
constexpr node_of<Host> access_root(Host& host, node_of<Host> node) {
  while (is_access(host.category(node))) {
    node = host.child(node, 0);
  }
  return node;
}

// The variable that a place is or is part of, or null if it is reached through a pointer.
template <symbols_tier Host>
constexpr symbol_of<Host> variable_of(Host& host, node_of<Host> place) {
  const node_of<Host> root = access_root(host, place);
  return host.category(root) == category::reference ? host.symbol_of(root) : symbol_of<Host>{};
}

// Whether an operand is used as a place: its parent writes it, or takes its address. The object of
// a member, subscript or swizzle is used as its parent is.
template <symbols_tier Host>
constexpr bool takes_place(Host& host, node_of<Host> parent, std::size_t slot) {
  const category kind = host.category(parent);
  if (kind == category::call || kind == category::intrinsic) {
    return passing_of(host, parent, slot) != passing::value;
  }
  return slot == 0 && (is_update(kind) || kind == category::address_of);
}

// Whether an operand is evaluated without reading the place that it may be.
template <symbols_tier Host>
constexpr bool stays_a_place(Host& host, node_of<Host> parent, std::size_t slot) {
  return (slot == 0 && is_access(host.category(parent))) || takes_place(host, parent, slot);
}

}  // namespace heddle
