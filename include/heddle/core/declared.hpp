// A base that states a policy's hooks and properties, so that no misspelling of one compiles:
//
//   struct hoist_calls : heddle::declared<heddle::with::rewrite<my::call>,
//                                         heddle::with::needs<heddle::flat_code>> {
//     heddle::edit<host> rewrite(const my::call&, const heddle::edit_cursor<host>& at);
//   };
//
// A traversal checks that the policy has a hook for each selector that is listed, and no other.
#pragma once

#include <heddle/core/hooks.hpp>
#include <heddle/core/properties.hpp>

namespace heddle {

namespace detail {

template <class Phase, class... Selectors>
struct hook_clause {
  template <class Wanted>
  using selectors = mp::mp_if<std::is_same<Wanted, Phase>, kind_list<Selectors...>, kind_list<>>;
};

struct property_clause {
  template <class Wanted>
  using selectors = kind_list<>;
};

template <class... Properties>
struct needs_clause : property_clause {
  static constexpr auto needs = properties<Properties...>;
};

template <class... Properties>
struct establishes_clause : property_clause {
  static constexpr auto establishes = properties<Properties...>;
};

template <class... Properties>
struct preserves_clause : property_clause {
  static constexpr auto preserves = properties<Properties...>;
};

struct preserves_all_clause : property_clause {
  static constexpr auto preserves = all_properties;
};

template <class... Properties>
struct invalidates_clause : property_clause {
  static constexpr auto invalidates = properties<Properties...>;
};

}  // namespace detail

namespace with {

// A selector is what a hook's first parameter names: a node type, `is<category>` or `any_node`.
template <class... Selectors>
using enter = detail::hook_clause<detail::enter_phase, Selectors...>;
template <class... Selectors>
using between = detail::hook_clause<detail::between_phase, Selectors...>;
template <class... Selectors>
using leave = detail::hook_clause<detail::leave_phase, Selectors...>;
template <class... Selectors>
using rewrite = detail::hook_clause<detail::rewrite_phase, Selectors...>;

template <property... Properties>
using needs = detail::needs_clause<Properties...>;
template <property... Properties>
using establishes = detail::establishes_clause<Properties...>;
template <property... Properties>
using preserves = detail::preserves_clause<Properties...>;
using preserves_all = detail::preserves_all_clause;
template <property... Properties>
using invalidates = detail::invalidates_clause<Properties...>;

}  // namespace with

template <class Clause>
concept policy_clause = requires { typename Clause::template selectors<detail::enter_phase>; };

template <policy_clause... Clauses>
struct declared : Clauses... {
  template <class Phase>
  using declared_selectors =
      detail::mp::mp_append<kind_list<>, typename Clauses::template selectors<Phase>...>;
};

}  // namespace heddle
