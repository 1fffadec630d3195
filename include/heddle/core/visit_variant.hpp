// Visits a Variant2 or a std::variant.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include <heddle/core/config.hpp>
#include <heddle/core/tree.hpp>

namespace heddle {

namespace detail {

template <template <class...> class Variant, class... Alternatives>
kind_list<Alternatives...> alternatives_in(const Variant<Alternatives...>*);

template <class... Alternatives>
constexpr auto indices_of(kind_list<Alternatives...> /*alternatives*/) {
  return std::index_sequence_for<Alternatives...>{};
}

template <class Variant, class Function, std::size_t... Index>
HEDDLE_INLINE constexpr void visit_alternatives(Variant& variant, Function& function,
                                                std::index_sequence<Index...> /*all*/) {
  const std::size_t index = variant.index();
  static_cast<void>(((index == Index && (function(*get_if<Index>(&variant)), true)) || ...));
}

}  // namespace detail

template <class Variant>
using alternatives_of = decltype(detail::alternatives_in(std::declval<Variant*>()));

// A variant, or a struct derived from one.
template <class Variant>
concept variant_like = requires(Variant& variant) {
  typename alternatives_of<Variant>;
  variant.valueless_by_exception();
};

// Unlike the libraries' own `visit`, this is constexpr, and it becomes one switch from which the
// compiler drops the alternatives that `function` ignores.
template <variant_like Variant, class Function>
HEDDLE_INLINE constexpr void visit_variant(Variant& variant, Function&& function) {
  detail::visit_alternatives(variant, function, detail::indices_of(alternatives_of<Variant>{}));
}

}  // namespace heddle
