// The layout of a tree that has no table: its members' types say where the children are.
#pragma once

#include <type_traits>
#include <utility>

#include <boost/mp11/set.hpp>

#include <heddle/adapters/described/detail/families.hpp>
#include <heddle/adapters/described/detail/slots.hpp>

namespace heddle::detail {

template <class Type>
using is_reflected = std::bool_constant<reflected<Type>>;

template <class Type>
concept node_variant =
    variant_like<Type> && mp11::mp_any_of<kinds_in_variant<Type>, is_reflected>::value;

struct no_arenas {
  static constexpr bool follows_pointers = false;

  template <class Id>
  using indexed_by = void;

  template <class Family>
  static constexpr bool has_arena = false;

  template <class Family>
  static constexpr bool is_indexed = false;
};

struct possible_nodes : no_arenas {
  template <class Type>
  static constexpr bool is_node = node_variant<Type> || reflected<Type>;
};

template <class Member>
using may_hold_nodes = std::bool_constant<has_links<Member, possible_nodes>>;

// A node is a variant with a reflected alternative, or a reflected struct that holds others. A
// struct of plain data, such as a position, is not one.
template <class Type>
concept reflected_node =
    node_variant<Type> ||
    (reflected<Type> && mp11::mp_any_of<parts_of<Type>, may_hold_nodes>::value);

struct reflected_nodes : no_arenas {
  template <class Type>
  static constexpr bool is_node = reflected_node<Type>;
};

template <class Struct, class Member>
constexpr void member_must_be_understood() {
  static_assert(!has_unreachable_child<Member, reflected_nodes>,
                "heddle: this member has children that Heddle cannot reach: hold them by value or "
                "in smart pointers, optionals, vectors, arrays, tuples and reflected structs");
}

template <class Struct>
constexpr void struct_must_be_reflected() {
  static_assert(reflected<Struct> || !hides_children<reflected_nodes, Struct>(),
                "heddle: this struct has children, so it needs BOOST_HANA_DEFINE_STRUCT or "
                "BOOST_HANA_ADAPT_STRUCT");
}

template <class Kind, class Member>
constexpr auto reflected_slots(Member& member) {
  member_must_be_understood<Kind, std::remove_const_t<Member>>();
  constexpr slot_form form = node_link<Member, reflected_nodes>   ? slot_form::one
                             : link_list<Member, reflected_nodes> ? slot_form::list
                                                                  : slot_form::nested;
  return slots<reflected_nodes, form, Member>{&member};
}

template <class Kind, class Function>
constexpr auto with_reflected_slots(Kind& kind, Function function) {
  using plain = std::remove_const_t<Kind>;
  struct_must_be_reflected<plain>();
  return with_parts(kind,
                    [&](auto&... members) { return function(reflected_slots<plain>(members)...); });
}

template <class Kind>
using links_of_kind = decltype(with_reflected_slots(std::declval<Kind&>(), list_links{}));

template <class Link>
using reflected_held = held_by<reflected_nodes, Link>;

template <class Type>
using plain_kinds =
    mp11::mp_eval_if_c<!variant_like<Type>, kind_list<Type>, kinds_in_variant, Type>;

template <class Types>
using links_of_all =
    mp11::mp_remove<mp11::mp_flatten<mp11::mp_transform<
                        links_of_kind, mp11::mp_flatten<mp11::mp_transform<plain_kinds, Types>>>>,
                    unreachable_child>;

// The node types in `Known`, and all that they can lead to.
template <class Known>
constexpr auto find_reachable() {
  using more = mp11::mp_set_union<Known, mp11::mp_transform<reflected_held, links_of_all<Known>>>;
  if constexpr (std::is_same_v<more, Known>) {
    return Known{};
  } else {
    return find_reachable<more>();
  }
}

template <class Type>
using reachable_from = decltype(find_reachable<kind_list<Type>>());

// A wrapper, such as `struct Expr { variant node; Type type; }`, is one node with its alternative.
// It differs from a node that has one child in that the variant leads back to it, and nothing else
// holds the variant.
template <class Type>
constexpr bool is_wrapper() {
  using own = links_of_all<kind_list<Type>>;
  if constexpr (variant_like<Type> || mp11::mp_size<own>::value != 1) {
    return false;
  } else if constexpr (!node_variant<mp11::mp_front<own>> ||
                       !mp11::mp_contains<parts_of<Type>, mp11::mp_front<own>>::value) {
    return false;
  } else {
    using inner = mp11::mp_front<own>;
    using held = mp11::mp_transform<reflected_held, links_of_all<reachable_from<inner>>>;
    return mp11::mp_contains<held, Type>::value && mp11::mp_count<held, inner>::value == 1;
  }
}

// The variant of a family that is or wraps one. Any other family is its own kind.
template <class Family>
constexpr auto& unwrapped(Family& family) {
  if constexpr (is_wrapper<std::remove_const_t<Family>>()) {
    using plain = std::remove_const_t<Family>;
    using position = mp11::mp_find<parts_of<plain>, mp11::mp_front<links_of_kind<plain>>>;
    return *with_parts(
        family, [](auto&... members) { return &std::get<position::value>(std::tie(members...)); });
  } else {
    return family;
  }
}

template <class Family>
using unwrapped_type = std::remove_reference_t<decltype(unwrapped(std::declval<Family&>()))>;

template <class Root>
struct reflected_layout : reflected_nodes {
  using links = mp11::mp_unique<
      links_of_all<mp11::mp_unique<mp11::mp_transform<unwrapped_type, reachable_from<Root>>>>>;
  using families = mp11::mp_set_union<kind_list<Root>, mp11::mp_transform<reflected_held, links>>;

  template <class Held>
  using family_of = Held;

  template <class Family>
  using kinds_in = plain_kinds<unwrapped_type<Family>>;

  static constexpr auto& variant_of(auto& family) { return unwrapped(family); }

  template <class Family>
  static constexpr std::size_t position_of([[maybe_unused]] const Family& family) {
    if constexpr (variant_like<unwrapped_type<Family>>) {
      return unwrapped(family).index();
    } else {
      return 0;
    }
  }

  template <class Family, class Function>
  HEDDLE_INLINE static constexpr void visit_kind(Family& family, Function& function) {
    if constexpr (variant_like<unwrapped_type<Family>>) {
      visit_unboxed(unwrapped(family), function);
    } else {
      function(family);
    }
  }

  template <class Kind, class Function>
  static constexpr auto with_slots(Kind& kind, Function function) {
    return with_reflected_slots(kind, function);
  }

  template <class Family, class Kind>
  static constexpr Family make_family(Kind kind) {
    if constexpr (is_wrapper<Family>()) {
      Family wrapper{};
      overwrite(unwrapped(wrapper), make_variant<unwrapped_type<Family>>(std::move(kind)));
      return wrapper;
    } else if constexpr (variant_like<Family>) {
      return make_variant<Family>(std::move(kind));
    } else {
      return kind;
    }
  }
};

}  // namespace heddle::detail
