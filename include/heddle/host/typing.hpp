// Just enough about types for `validate` to check that operands fit. It is optional: without it
// those checks are left out.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <type_traits>

#include <heddle/host/symbols.hpp>

namespace heddle {

template <class Host>
using type_of = typename std::remove_cvref_t<Host>::type;

// `type_of(expression)` is the type of its value, `symbol_type` that of a variable or of what a
// function returns, and `same_type` ignores qualifiers.
template <class Host>
concept compares_types =
    symbols_tier<Host> && std::copyable<type_of<Host>> &&
    requires(Host& host, node_of<Host> node, symbol_of<Host> symbol, type_of<Host> type) {
      { host.type_of(node) } -> std::convertible_to<type_of<Host>>;
      { host.symbol_type(symbol) } -> std::convertible_to<type_of<Host>>;
      { host.same_type(type, type) } -> std::convertible_to<bool>;
      { host.is_boolean(type) } -> std::convertible_to<bool>;
      { host.is_void(type) } -> std::convertible_to<bool>;
      // The value of a constant integer expression, such as that of a case.
      { host.integer_value(node) } -> std::convertible_to<std::optional<std::int64_t>>;
    };

// Optional: `operator_fits(node)`, whether the operator that a node stores is one that its kind of
// node can have.
template <class Host>
concept checks_operators = detail::offers_member<members::operator_fits, Host, node_of<Host>>;

}  // namespace heddle
