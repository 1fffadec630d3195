// What passes promise about a tree, as types. A pass declares up to three sets of them:
//
//   static constexpr auto needs = heddle::properties<simple_loops>;
//   static constexpr auto establishes = heddle::properties<ordered_effects>;
//   static constexpr auto preserves = heddle::all_properties;
//
// Each is empty by default, but a read-only policy preserves everything.
#pragma once

#include <concepts>
#include <string_view>
#include <type_traits>

#include <boost/hana/any_of.hpp>
#include <boost/hana/concat.hpp>
#include <boost/hana/contains.hpp>
#include <boost/hana/filter.hpp>
#include <boost/hana/flatten.hpp>
#include <boost/hana/not.hpp>
#include <boost/hana/tuple.hpp>
#include <boost/hana/type.hpp>

#include <heddle/core/hooks.hpp>

namespace heddle {

// A property also has its run-time checker: `static void check(Host&, diagnostics&)`.
template <class Property>
concept property = std::is_empty_v<Property> && requires {
  { Property::name } -> std::convertible_to<std::string_view>;
};

template <property... Properties>
inline constexpr auto properties = boost::hana::tuple_t<Properties...>;

struct all_properties_t {};
inline constexpr all_properties_t all_properties{};

namespace detail {

template <class Pass>
constexpr auto needed_by() {
  if constexpr (fused_policy<Pass>) {
    return []<class... Parts>(kind_list<Parts...>) {
      return boost::hana::flatten(boost::hana::make_tuple(needed_by<Parts>()...));
    }(typename Pass::fused_policies{});
  } else if constexpr (requires { Pass::needs; }) {
    return Pass::needs;
  } else {
    return properties<>;
  }
}

template <class Pass>
constexpr bool is_read_only() {
  return !has_hook<rewrite_phase, Pass>() &&
         (has_hook<enter_phase, Pass>() || has_hook<between_phase, Pass>() ||
          has_hook<leave_phase, Pass>());
}

template <class Pass, class Held>
constexpr auto surviving(Held held) {
  if constexpr (!requires { Pass::preserves; }) {
    return std::conditional_t<is_read_only<Pass>(), Held, boost::hana::tuple<>>{};
  } else if constexpr (std::same_as<decltype(Pass::preserves), const all_properties_t>) {
    return held;
  } else {
    return boost::hana::filter(
        held, [](auto property) { return boost::hana::contains(Pass::preserves, property); });
  }
}

// The properties that hold after a pass, given those that held before it.
template <class Pass, class Held>
constexpr auto held_after(Held held);

template <class Held>
constexpr auto held_after_each(Held held, kind_list<> /*passes*/) {
  return held;
}

template <class Held, class First, class... Rest>
constexpr auto held_after_each(Held held, kind_list<First, Rest...> /*passes*/) {
  return held_after_each(held_after<First>(held), kind_list<Rest...>{});
}

template <class Pass, class Held>
constexpr auto held_after(Held held) {
  if constexpr (fused_policy<Pass>) {
    return held_after_each(held, typename Pass::fused_policies{});
  } else if constexpr (requires { Pass::establishes; }) {
    const auto others = boost::hana::filter(surviving<Pass>(held), [](auto property) {
      return boost::hana::not_(boost::hana::contains(Pass::establishes, property));
    });
    return boost::hana::concat(others, Pass::establishes);
  } else {
    return surviving<Pass>(held);
  }
}

}  // namespace detail

}  // namespace heddle
