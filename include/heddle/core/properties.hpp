// What passes promise about a tree, as types. A pass declares up to four sets of them:
//
//   static constexpr auto needs = heddle::properties<simple_loops>;
//   static constexpr auto establishes = heddle::properties<ordered_effects>;
//   static constexpr auto preserves = heddle::all_properties;
//   static constexpr auto invalidates = heddle::properties<final_names>;
//
// Each is empty by default. A policy for walk that declares no `preserves` is taken to preserve
// everything, and the pipeline checks that while it runs.
#pragma once

#include <concepts>
#include <string_view>
#include <type_traits>

#include <boost/hana/contains.hpp>
#include <boost/hana/tuple.hpp>
#include <boost/hana/type.hpp>
#include <boost/mp11/algorithm.hpp>
#include <boost/mp11/set.hpp>

#include <heddle/core/hooks.hpp>

namespace heddle {

// A property also has its run-time checker: `static void check(Host&, diagnostics&)`.
template <class Property>
concept property = std::is_empty_v<Property> && requires {
  { Property::name } -> std::convertible_to<std::string_view>;
};

// Two bases for a property that is about the tree's history, and so has no checker. Such a property
// lasts until a pass says that it `invalidates` it.

// It is true of the input of every pipeline.
struct holds_of_input {};
// Once a pass has established it, it must be true at the end of the pipeline.
struct holds_of_output {};

template <class Property>
concept historical_property = property<Property> && (std::derived_from<Property, holds_of_input> ||
                                                     std::derived_from<Property, holds_of_output>);

template <property... Properties>
inline constexpr auto properties = boost::hana::tuple_t<Properties...>;

struct all_properties_t {};
inline constexpr all_properties_t all_properties{};

namespace detail {

namespace mp = boost::mp11;

template <class Value>
concept property_set = std::same_as<std::remove_cvref_t<Value>, all_properties_t> ||
                       std::same_as<boost::hana::tag_of_t<Value>, boost::hana::tuple_tag>;

template <class... Listed>
kind_list<typename Listed::type...> listed_in(boost::hana::tuple<Listed...>);

// In the list of what holds, this records that a pass has invalidated a historical property.
template <class Property>
struct invalidated {};

template <class Held, class Property>
constexpr bool holds = std::derived_from<Property, holds_of_input>
                           ? !mp::mp_contains<Held, invalidated<Property>>::value
                           : mp::mp_contains<Held, Property>::value;

template <class Pass>
constexpr auto needed_by() {
  if constexpr (fused_policy<Pass>) {
    return []<class... Parts>(kind_list<Parts...>) {
      return mp::mp_append<kind_list<>, decltype(needed_by<Parts>())...>{};
    }(typename Pass::fused_policies{});
  } else if constexpr (requires { listed_in(Pass::needs); }) {
    return decltype(listed_in(Pass::needs)){};
  } else {
    return kind_list<>{};
  }
}

template <class Pass>
constexpr bool is_for_walk() {
  return !has_hook<rewrite_phase, Pass>() &&
         (has_hook<enter_phase, Pass>() || has_hook<between_phase, Pass>() ||
          has_hook<leave_phase, Pass>());
}

// Whether a pass is only presumed to preserve everything. A hook of a walk can edit too.
template <class Pass>
constexpr bool is_presumed_harmless() {
  if constexpr (fused_policy<Pass>) {
    return []<class... Parts>(kind_list<Parts...>) {
      return (is_presumed_harmless<Parts>() || ...);
    }(typename Pass::fused_policies{});
  } else {
    return is_for_walk<Pass>() && !requires { Pass::preserves; };
  }
}

template <class Pass, class Entry>
constexpr bool survives() {
  if constexpr (!property<Entry> || historical_property<Entry>) {
    return true;
  } else if constexpr (requires { listed_in(Pass::preserves); }) {
    return mp::mp_contains<decltype(listed_in(Pass::preserves)), Entry>::value;
  } else {
    return is_for_walk<Pass>() || requires { Pass::preserves; };
  }
}

template <class Pass, class... Held>
auto surviving(kind_list<Held...>)
    -> mp::mp_append<kind_list<>,
                     mp::mp_if_c<survives<Pass, Held>(), kind_list<Held>, kind_list<>>...>;

template <class Held, class Property>
using after_invalidating =
    mp::mp_if_c<historical_property<Property> && holds<Held, Property>,
                mp::mp_push_back<mp::mp_remove<Held, Property>, invalidated<Property>>,
                mp::mp_remove<Held, Property>>;

template <class Held, class Property>
using after_establishing =
    mp::mp_set_push_back<mp::mp_remove<Held, invalidated<Property>>, Property>;

template <class Pass>
using invalidated_by = decltype(listed_in(Pass::invalidates));
template <class Pass>
using established_by = decltype(listed_in(Pass::establishes));

template <class Held, class Pass>
struct properties_after {
  using kept = decltype(surviving<Pass>(Held{}));
  using left =
      mp::mp_fold<mp::mp_eval_or<kind_list<>, invalidated_by, Pass>, kept, after_invalidating>;
  using type =
      mp::mp_fold<mp::mp_eval_or<kind_list<>, established_by, Pass>, left, after_establishing>;
};

// What holds after a pass, given what held before it.
template <class Held, class Pass>
using held_after = typename properties_after<Held, Pass>::type;

template <class Held, fused_policy Pass>
struct properties_after<Held, Pass> {
  using type = mp::mp_fold<typename Pass::fused_policies, Held, held_after>;
};

}  // namespace detail

}  // namespace heddle
