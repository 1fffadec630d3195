// How a member holds nodes. A link has room for one: it is the node itself, a smart pointer, an
// arena's pointer or index, or an optional of those. Links may be nested in lists, arrays, pairs,
// tuples and reflected structs.
//
// `Nodes` says which types are nodes: it has `is_node<T>`, `indexed_by<Id>` and `follows_pointers`.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <tuple>
#include <type_traits>
#include <utility>

#include <boost/hana/accessors.hpp>
#include <boost/hana/concept/struct.hpp>
#include <boost/hana/second.hpp>
#include <boost/hana/unpack.hpp>
#include <boost/mp11/algorithm.hpp>

#include <heddle/core/tree.hpp>

namespace heddle::detail {

// Stands for a slot that a struct does not have.
struct no_member {};

namespace mp11 = boost::mp11;

template <class Type>
concept reflected = boost::hana::Struct<std::remove_const_t<Type>>::value;

template <class Type>
concept smart_pointer = requires(Type& pointer) {
  typename Type::element_type;
  pointer.get();
};

template <class Type>
concept shared_pointer = smart_pointer<Type> && requires(Type& pointer) { pointer.use_count(); };

template <class Type>
concept optional_like = requires(std::remove_const_t<Type>& maybe) {
  typename Type::value_type;
  maybe.has_value();
  maybe.reset();
};

template <class Link>
struct without_optional : std::type_identity<Link> {};

template <optional_like Link>
struct without_optional<Link> : without_optional<typename Link::value_type> {};

// Such as a vector or a deque, but not a string.
template <class Type>
concept sequence = !requires { typename Type::traits_type; } &&
                   requires(std::remove_const_t<Type>& items, typename Type::value_type&& item) {
                     items[items.size()];
                     items.push_back(std::move(item));
                   };

template <class Type>
concept tuple_like = requires { std::tuple_size<std::remove_const_t<Type>>::value; };

// Calls `function(parts...)` on the members of a reflected struct, or the elements of a tuple.
template <class Whole, class Function>
constexpr auto with_parts(Whole& whole, Function function) {
  if constexpr (reflected<Whole>) {
    return boost::hana::unpack(
        boost::hana::accessors<std::remove_const_t<Whole>>(),
        [&](auto... accessor) { return function(boost::hana::second(accessor)(whole)...); });
  } else if constexpr (tuple_like<Whole>) {
    return std::apply(function, whole);
  } else {
    return function();
  }
}

struct list_types {
  template <class... Parts>
  constexpr kind_list<std::remove_const_t<Parts>...> operator()(Parts&... /*parts*/) const {
    return {};
  }
};

template <class Whole>
using parts_of = decltype(with_parts(std::declval<Whole&>(), list_types{}));

// Assigning a variant is not a constant expression in every standard library.
template <class Type>
constexpr void overwrite(Type& target, std::type_identity_t<Type>&& value) {
  std::destroy_at(&target);
  std::construct_at(&target, std::move(value));
}

template <class Nodes, class Link>
constexpr auto find_held() {
  if constexpr (optional_like<Link>) {
    return find_held<Nodes, typename Link::value_type>();
  } else if constexpr (smart_pointer<Link>) {
    return std::type_identity<std::remove_const_t<typename Link::element_type>>{};
  } else if constexpr (std::is_pointer_v<Link> && Nodes::follows_pointers) {
    return std::type_identity<std::remove_const_t<std::remove_pointer_t<Link>>>{};
  } else if constexpr (!std::is_void_v<typename Nodes::template indexed_by<Link>>) {
    return std::type_identity<typename Nodes::template indexed_by<Link>>{};
  } else {
    return std::type_identity<Link>{};
  }
}

template <class Nodes, class Link>
using held_by = typename decltype(find_held<Nodes, std::remove_const_t<Link>>())::type;

template <class Link, class Nodes>
concept node_link = Nodes::template is_node<held_by<Nodes, Link>>;

// The node is the member itself, so the slot cannot be null and the node moves with its parent.
template <class Link, class Nodes>
concept inline_link = std::same_as<held_by<Nodes, Link>, std::remove_const_t<Link>>;

template <class Type, class Nodes>
concept link_list = sequence<Type> && node_link<typename Type::value_type, Nodes>;

// Stands among a member's links for children that Heddle cannot get at.
struct unreachable_child {};

// Data may contain itself, so the search for links has an end.
inline constexpr int deepest_nesting = 5;

template <class Nodes, class Member, int Depth = 0>
constexpr auto find_links();

template <class Nodes, int Depth, class... Parts>
constexpr auto find_links_in_all(kind_list<Parts...> /*parts*/) {
  return mp11::mp_append<kind_list<>, decltype(find_links<Nodes, Parts, Depth + 1>())...>{};
}

// Converts to whatever holds a node, and so finds one in a struct that is not reflected.
template <class Nodes, int Depth>
struct link_probe {
  template <class Member>
    requires(!mp11::mp_empty<decltype(find_links<Nodes, Member, Depth + 1>())>::value)
  operator Member() const;
};

template <class Struct, class Probe>
concept takes_probe = std::is_aggregate_v<Struct> && !std::is_array_v<Struct> && (
    requires(Probe probe) { Struct{probe}; } ||
    requires(Probe probe) { Struct{{}, probe}; } ||
    requires(Probe probe) { Struct{{}, {}, probe}; } ||
    requires(Probe probe) { Struct{{}, {}, {}, probe}; } ||
    requires(Probe probe) { Struct{{}, {}, {}, {}, probe}; } ||
    requires(Probe probe) { Struct{{}, {}, {}, {}, {}, probe}; });

template <class Type>
struct template_arguments {
  using type = kind_list<>;
};

template <template <class...> class Template, class... Arguments>
struct template_arguments<Template<Arguments...>> {
  using type = kind_list<Arguments...>;
};

template <class Type>
struct template_arguments<std::weak_ptr<Type>> {
  using type = kind_list<>;
};

// Whether a type that Heddle cannot look into has a node in it.
template <class Nodes, class Type, int Depth = 0>
constexpr bool hides_children() {
  using arguments = typename template_arguments<Type>::type;
  if constexpr (mp11::mp_empty<arguments>::value && std::is_class_v<Type>) {
    return takes_probe<Type, link_probe<Nodes, Depth>>;
  } else if constexpr (std::is_array_v<Type>) {
    return node_link<std::remove_all_extents_t<Type>, Nodes>;
  } else {
    return !mp11::mp_empty<decltype(find_links_in_all<Nodes, Depth>(arguments{}))>::value;
  }
}

template <class Nodes, class Member, int Depth>
constexpr auto find_links() {
  // NOLINTNEXTLINE(bugprone-sizeof-expression): it only asks whether the type is complete.
  if constexpr (Depth > deepest_nesting || !requires { sizeof(Member); }) {
    return kind_list<>{};
  } else if constexpr (node_link<Member, Nodes>) {
    return kind_list<Member>{};
  } else if constexpr (sequence<Member> || optional_like<Member>) {
    return find_links<Nodes, typename Member::value_type, Depth + 1>();
  } else if constexpr (reflected<Member> || tuple_like<Member>) {
    return find_links_in_all<Nodes, Depth>(mp11::mp_unique<parts_of<Member>>{});
  } else if constexpr (hides_children<Nodes, Member, Depth>()) {
    return kind_list<unreachable_child>{};
  } else {
    return kind_list<>{};
  }
}

// The types of the links in a member.
template <class Nodes, class Member>
using links_in = decltype(find_links<Nodes, std::remove_const_t<Member>>());

template <class Member, class Nodes>
concept has_links = !mp11::mp_empty<links_in<Nodes, Member>>::value;

template <class Member, class Nodes>
concept has_unreachable_child =
    mp11::mp_contains<links_in<Nodes, Member>, unreachable_child>::value;

}  // namespace heddle::detail
