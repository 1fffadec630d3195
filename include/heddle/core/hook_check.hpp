// Turns a hook that can never run into a compile error.
//
// C++ cannot list a name's overloads, so each fault is found by a call that only a faulty hook
// accepts.
#pragma once

#include <type_traits>

#include <boost/mp11/list.hpp>
#include <boost/mp11/set.hpp>

#include <heddle/core/hooks.hpp>
#include <heddle/core/spelling_check.hpp>

namespace heddle::detail {

template <class Type, class... Selectors>
constexpr bool binds_any(kind_list<Selectors...> /*selectors*/) {
  return (std::is_convertible_v<const Selectors&, const Type&> || ...);
}

template <class Selector, class... Types>
constexpr bool binds_to_any(kind_list<Types...> /*types*/) {
  return (std::is_convertible_v<const Selector&, const Types&> || ...);
}

template <class Type, class Host>
constexpr bool is_selector() {
  using boost::mp11::mp_set_contains;
  return std::is_same_v<Type, any_node> ||
         mp_set_contains<decltype(kinds_of<Host>()), Type>::value ||
         mp_set_contains<decltype(categories_of<Host>()), Type>::value;
}

// Converts to every parameter type that no node of the host can bind to.
template <class Host>
struct unknown_node {
  template <class Type>
    requires(!is_selector<std::remove_cv_t<Type>, Host>()) &&
            (!binds_any<Type>(kinds_of<Host>())) && (!binds_any<Type>(categories_of<Host>()))
  operator Type&() const;
};

// Converts to every parameter type.
struct anything {
  template <class Type>
  operator Type&() const;
};

// Whether some overload takes the arguments, or several do and the call is ambiguous.
template <class Phase, class Policy, class... Arguments>
concept reaches_hook =
    !requires(typename Phase::template with_fallback<Policy>& policy, Arguments&... arguments) {
      { Phase::call(policy, arguments...) } -> std::same_as<typename Phase::decoy>;
    };

template <class Phase, class Policy, class Cursor>
constexpr bool has_foreign_hook() {
  using probe = unknown_node<typename Cursor::host_type>;
  // A template takes every probe, so it hides the other overloads.
  if constexpr (only_for_any_node<Phase, Policy> || matches<Phase, Policy, unknown_kind, Cursor>) {
    return false;
  } else {
    return reaches_hook<Phase, Policy, probe> || reaches_hook<Phase, Policy, probe, const Cursor>;
  }
}

template <class Phase, class Policy, class Cursor, class Selector>
constexpr bool is_misdeclared() {
  if constexpr (matches<Phase, Policy, Selector, Cursor>) {
    return false;
  } else {
    return callable_hook<Phase, Policy, Selector&> ||
           callable_hook<Phase, Policy, Selector&, anything>;
  }
}

template <class Phase, class Policy, class Cursor, class... Selectors>
constexpr bool any_misdeclared(kind_list<Selectors...> /*selectors*/) {
  return (is_misdeclared<Phase, Policy, Cursor, Selectors>() || ...);
}

// A hook that is the only one of its name is right if anything matches it.
template <class Phase, class Policy, class Cursor, class Host = typename Cursor::host_type>
constexpr bool has_misdeclared_overload() {
  if constexpr (requires { typename sole_selector<Phase, Policy>; }) {
    return false;
  } else {
    return is_misdeclared<Phase, Policy, Cursor, any_node>() ||
           any_misdeclared<Phase, Policy, Cursor>(kinds_of<Host>()) ||
           any_misdeclared<Phase, Policy, Cursor>(categories_of<Host>());
  }
}

// For a policy that derives from heddle::declared. A hook may serve a type derived from its own.
template <class Phase, class Policy, class Cursor, class... Listed, class... Selectors>
constexpr void check_declared(kind_list<Listed...> listed, kind_list<Selectors...> /*all*/) {
  static_assert((matches<Phase, Policy, Listed, Cursor> && ...),
                "heddle: a declared hook is missing or misspelt");
  static_assert(((!matches<Phase, Policy, Selectors, Cursor> ||
                  binds_to_any<Selectors>(decltype(listed){})) &&
                 ...),
                "heddle: this policy has a hook that it does not declare");
}

template <class Phase, class Policy, class Cursor>
constexpr void check_hooks() {
  if constexpr (requires { typename Policy::template declared_selectors<Phase>; }) {
    using host = typename Cursor::host_type;
    check_declared<Phase, Policy, Cursor>(
        typename Policy::template declared_selectors<Phase>{},
        boost::mp11::mp_append<kind_list<any_node>, decltype(kinds_of<host>()),
                               decltype(categories_of<host>())>{});
  }
  if constexpr (fused_policy<Policy>) {
    []<class... Parts>(kind_list<Parts...>) {
      (check_hooks<Phase, Parts, Cursor>(), ...);
    }(typename Policy::fused_policies{});
  } else if constexpr (has_hook<Phase, Policy>()) {
    using host = typename Cursor::host_type;
    constexpr bool foreign = has_foreign_hook<Phase, Policy, Cursor>();
    static_assert(!foreign,
                  "heddle: a hook can never match: its first parameter is not one of the host's "
                  "node types, heddle::is<category> or heddle::any_node");
    constexpr bool reachable =
        matches<Phase, Policy, any_node, Cursor> ||
        matches_any<Phase, Policy, Cursor>(kinds_for<Phase, Policy, host>()) ||
        matches_any<Phase, Policy, Cursor>(categories_for<Phase, Policy, host>());
    constexpr bool misdeclared = !reachable || has_misdeclared_overload<Phase, Policy, Cursor>();
    static_assert(foreign || !misdeclared,
                  "heddle: a hook can never match: it must be public, and take the node by const "
                  "reference and then at most a cursor by const reference");
  }
}

// Whether a policy has, or says that it has, a hook of this name.
template <class Phase, class Policy>
constexpr bool claims_hook() {
  if constexpr (requires { typename Policy::template declared_selectors<Phase>; }) {
    return has_hook<Phase, Policy>() ||
           !std::is_same_v<typename Policy::template declared_selectors<Phase>, kind_list<>>;
  } else {
    return has_hook<Phase, Policy>();
  }
}

}  // namespace heddle::detail
