// A member of a node, seen as a run of slots.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

#include <heddle/adapters/described/detail/links.hpp>

namespace heddle::detail {

enum class slot_form : std::uint8_t {
  one,       // The member is a link.
  list,      // It is a sequence of links, which can be spliced.
  optional,  // It is a link that stands for a list of one node or none.
  nested,    // It has links somewhere inside.
  absent     // The category has a slot here, and the struct does not.
};

// How many links a member has, if its type says.
template <class Nodes, class Member>
constexpr std::optional<std::size_t> fixed_link_count() {
  if constexpr (node_link<Member, Nodes> || !has_links<Member, Nodes>) {
    return node_link<Member, Nodes> ? 1 : 0;
  } else if constexpr (sequence<Member> || optional_like<Member>) {
    return std::nullopt;
  } else {
    return []<class... Parts>(kind_list<Parts...>) -> std::optional<std::size_t> {
      if ((fixed_link_count<Nodes, Parts>() && ...)) {
        return (*fixed_link_count<Nodes, Parts>() + ... + 0);
      }
      return std::nullopt;
    }(parts_of<Member>{});
  }
}

// Calls `function(link)` on the link that `skip` others come before, and returns true. If the
// member has too few, it takes their number from `skip`.
template <class Nodes, class Member, class Function>
constexpr bool find_link([[maybe_unused]] Member& member, std::size_t& skip,
                         [[maybe_unused]] Function& function) {
  if constexpr (node_link<Member, Nodes>) {
    return skip-- == 0 && (function(member), true);
  } else if constexpr (!has_links<Member, Nodes>) {
    return false;
  } else if constexpr (optional_like<Member>) {
    return member && find_link<Nodes>(*member, skip, function);
  } else if constexpr (sequence<Member>) {
    constexpr std::size_t each = fixed_link_count<Nodes, typename Member::value_type>().value_or(0);
    std::size_t index = 0;
    if constexpr (each != 0) {
      index = skip / each < member.size() ? skip / each : member.size();
      skip -= index * each;
    }
    while (index < member.size() && !find_link<Nodes>(member[index], skip, function)) {
      ++index;
    }
    return index < member.size();
  } else {
    return with_parts(
        member, [&](auto&... parts) { return (find_link<Nodes>(parts, skip, function) || ...); });
  }
}

template <class Nodes, slot_form Form, class Member>
struct slots {
  using member_type = std::remove_const_t<Member>;
  static constexpr slot_form form = Form;

  Member* member = nullptr;

  constexpr std::size_t size() const {
    if constexpr (Form == slot_form::list) {
      return member->size();
    } else if constexpr (Form == slot_form::optional) {
      return *member ? 1 : 0;
    } else if constexpr (Form == slot_form::nested) {
      constexpr std::size_t too_many = ~std::size_t{0};
      std::size_t skip = too_many;
      auto ignore = [](auto& /*link*/) {};
      find_link<Nodes>(*member, skip, ignore);
      return too_many - skip;
    } else {
      return 1;
    }
  }

  // Calls `function(link)`, unless the slot is absent.
  template <class Function>
  constexpr void with_link([[maybe_unused]] std::size_t index,
                           [[maybe_unused]] Function& function) const {
    if constexpr (Form == slot_form::list) {
      function((*member)[index]);
    } else if constexpr (Form == slot_form::nested) {
      find_link<Nodes>(*member, index, function);
    } else if constexpr (Form != slot_form::absent) {
      function(*member);
    }
  }
};

template <class Slots>
struct slot_links;

template <class Nodes, slot_form Form, class Member>
struct slot_links<slots<Nodes, Form, Member>> {
  static constexpr auto find() {
    if constexpr (Form == slot_form::list) {
      return kind_list<typename Member::value_type>{};
    } else if constexpr (Form == slot_form::nested || Form == slot_form::absent) {
      return links_in<Nodes, Member>{};
    } else {
      return kind_list<std::remove_const_t<Member>>{};
    }
  }
};

// The types of the links behind some slots.
template <class Slots>
using links_behind = decltype(slot_links<Slots>::find());

struct list_slots {
  template <class... Slots>
  constexpr kind_list<Slots...> operator()(Slots... /*slots*/) const {
    return {};
  }
};

struct count_slots {
  template <class... Slots>
  HEDDLE_INLINE constexpr std::size_t operator()(Slots... each) const {
    return (each.size() + ... + 0);
  }
};

struct list_links {
  template <class... Slots>
  constexpr auto operator()(Slots... /*slots*/) const {
    return mp11::mp_append<kind_list<>, links_behind<Slots>...>{};
  }
};

}  // namespace heddle::detail
