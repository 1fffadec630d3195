// Finds, at compile time, where a tree of variants and reflected structs keeps its children.
#pragma once

#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include <boost/hana/accessors.hpp>
#include <boost/hana/concept/struct.hpp>
#include <boost/hana/second.hpp>
#include <boost/hana/unpack.hpp>
#include <boost/mp11/algorithm.hpp>
#include <boost/mp11/set.hpp>

#include <heddle/core/visit_variant.hpp>

namespace heddle::detail {

namespace mp11 = boost::mp11;

template <class Type>
concept reflected = boost::hana::Struct<Type>::value;

template <class Type>
using is_reflected = std::bool_constant<reflected<Type>>;

template <class Type>
concept smart_pointer = requires(Type& pointer) {
  typename Type::element_type;
  pointer.get();
};

template <class Type>
constexpr bool is_vector = mp11::mp_similar<Type, std::vector<int>>::value;

template <class Type>
constexpr bool is_optional = mp11::mp_similar<Type, std::optional<int>>::value;

// What a member holds, under any vector, optional or smart pointer.
template <class Member>
constexpr auto held_in() {
  if constexpr (is_vector<Member> || is_optional<Member>) {
    return held_in<typename Member::value_type>();
  } else if constexpr (smart_pointer<Member>) {
    return std::type_identity<typename Member::element_type>{};
  } else {
    return std::type_identity<Member>{};
  }
}

template <class Member>
using held_type = typename decltype(held_in<Member>())::type;

// Calls `function(members...)`. Any type but a reflected struct has none.
template <class Kind, class Function>
constexpr auto with_members(Kind& node, Function function) {
  if constexpr (reflected<Kind>) {
    return boost::hana::unpack(boost::hana::accessors<Kind>(), [&](auto... accessor) {
      return function(boost::hana::second(accessor)(node)...);
    });
  } else {
    return function();
  }
}

struct list_held_types {
  template <class... Members>
  kind_list<held_type<Members>...> operator()(Members&... /*members*/) const {
    return {};
  }
};

template <class Kind>
using held_types = decltype(with_members(std::declval<Kind&>(), list_held_types{}));

template <class Type>
concept node_variant =
    variant_like<Type> && mp11::mp_any_of<alternatives_of<Type>, is_reflected>::value;

template <class Type>
using may_be_node = std::bool_constant<node_variant<Type> || reflected<Type>>;

// A sort is a type of node: a variant with a reflected alternative, or a reflected struct that
// holds others. A struct of plain data, such as a position, is not a node.
template <class Type>
concept sort = node_variant<Type> ||
               (reflected<Type> && mp11::mp_any_of<held_types<Type>, may_be_node>::value);

template <class Type>
using is_sort = std::bool_constant<sort<Type>>;

template <class Sort>
constexpr auto kinds_in() {
  if constexpr (variant_like<Sort>) {
    return alternatives_of<Sort>{};
  } else {
    return kind_list<Sort>{};
  }
}

template <class Sort>
using kinds_of_sort = decltype(kinds_in<Sort>());

template <class Sorts>
using kinds_of_sorts = mp11::mp_unique<mp11::mp_flatten<mp11::mp_transform<kinds_of_sort, Sorts>>>;

// The sorts in `Known`, and all that their nodes can lead to.
template <class Known>
constexpr auto all_sorts() {
  using held = mp11::mp_flatten<mp11::mp_transform<held_types, kinds_of_sorts<Known>>>;
  using more = mp11::mp_set_union<Known, mp11::mp_filter<is_sort, held>>;
  if constexpr (std::is_same_v<more, Known>) {
    return Known{};
  } else {
    return all_sorts<more>();
  }
}

template <class Root>
using sorts_from = decltype(all_sorts<kind_list<Root>>());

template <class Type>
using is_variant = std::bool_constant<variant_like<Type>>;

template <class Root>
using first_variant =
    mp11::mp_front<mp11::mp_push_back<mp11::mp_filter<is_variant, sorts_from<Root>>, Root>>;

// The node in one slot, or null.
template <class Holder>
constexpr held_type<Holder>* node_in(Holder& holder) {
  if constexpr (smart_pointer<Holder>) {
    return holder.get();
  } else if constexpr (is_optional<Holder>) {
    return holder ? node_in(*holder) : nullptr;
  } else {
    return &holder;
  }
}

}  // namespace heddle::detail
