// Works out, from the types of a described tree, which kinds of node can be below which.
#pragma once

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

#include <heddle/adapters/described/detail/links.hpp>
#include <heddle/adapters/described/detail/slots.hpp>

namespace heddle::detail {

template <class Layout, class Kinds>
struct reach;

template <class Layout, class... Kinds>
struct reach<Layout, kind_list<Kinds...>> {
  using kind_set = std::array<bool, sizeof...(Kinds)>;

  // A pointer to a class in the middle of a hierarchy holds only what derives from that.
  template <class Held, class Kind, class Family = typename Layout::template family_of<Held>>
  static constexpr bool can_hold =
      mp11::mp_contains<typename Layout::template kinds_in<Family>, Kind>::value &&
      (!std::is_base_of_v<Family, Kind> || std::is_same_v<Held, Kind> ||
       !std::is_base_of_v<Family, Held> || std::is_base_of_v<Held, Kind>);

  template <class Held>
  static constexpr kind_set held_as{can_hold<Held, Kinds>...};

  static constexpr bool overlap(const kind_set& first, const kind_set& second) {
    for (std::size_t kind = 0; kind < first.size(); ++kind) {
      if (first[kind] && second[kind]) {
        return true;
      }
    }
    return false;
  }

  template <class... Links>
  static constexpr bool holds_any_of([[maybe_unused]] const kind_set& kinds,
                                     kind_list<Links...> /*links*/) {
    return (overlap(held_as<held_by<Layout, Links>>, kinds) || ...);
  }

  template <class Kind>
  using links_of = decltype(Layout::with_slots(std::declval<Kind&>(), list_links{}));

  // The wanted kinds, and those that can have one of them somewhere below.
  template <kind_set Wanted>
  static constexpr kind_set leading_to = [] {
    kind_set found = Wanted;
    for (kind_set before{}; before != found;) {
      before = found;
      std::size_t kind = 0;
      ((found[kind] = found[kind] || holds_any_of(found, links_of<Kinds>{}), ++kind), ...);
    }
    return found;
  }();
};

}  // namespace heddle::detail
