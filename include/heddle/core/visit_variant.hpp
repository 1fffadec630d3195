// Visits a Variant2 or a std::variant.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include <heddle/core/tree.hpp>

namespace heddle {

namespace detail {

template <template <class...> class Variant, class... Alternatives>
kind_list<Alternatives...> alternatives_in(const Variant<Alternatives...>*);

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
constexpr void visit_variant(Variant& variant, Function&& function) {
  [&]<class... Alternatives>(kind_list<Alternatives...>) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
      const std::size_t index = variant.index();
      static_cast<void>(((index == Index && (function(*get_if<Index>(&variant)), true)) || ...));
    }(std::index_sequence_for<Alternatives...>{});
  }(alternatives_of<Variant>{});
}

}  // namespace heddle
