// Moves nodes between the links of a described tree and the adapter, which owns detached ones.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <memory>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include <heddle/adapters/described/detail/ownership.hpp>
#include <heddle/adapters/described/detail/tree_reader.hpp>

namespace heddle::detail {

template <class Layout, class Root>
class node_store : public tree_reader<Layout, Root> {
  using reader = tree_reader<Layout, Root>;

 public:
  using reader::reader;
  using typename reader::kinds;
  using typename reader::node;

  template <class Link>
  using family_in = typename reader::template family_in<Link>;

  template <class Family>
  using pointer_to = typename reader::template pointer_to<Family>;

  // For each of `kinds`, whether a slot can hold it.
  using kind_set = std::array<bool, mp11::mp_size<kinds>::value>;

  template <class Link, class Kind>
  static constexpr bool can_hold() {
    using held = held_by<Layout, Link>;
    if constexpr (!mp11::mp_contains<typename reader::template kinds_in<family_in<Link>>,
                                     Kind>::value) {
      return false;
    } else if constexpr (std::is_base_of_v<family_in<Link>, Kind>) {
      return inline_link<typename without_optional<Link>::type, Layout>
                 ? std::same_as<Kind, held>
                 : std::derived_from<Kind, held>;
    } else {
      return true;
    }
  }

  template <class Link>
  static constexpr kind_set kinds_for = []<class... Kinds>(kind_list<Kinds...>) {
    return kind_set{can_hold<Link, Kinds>()...};
  }(kinds{});

 protected:
  // A new detached node. `Object` is the family's type, or a class derived from it.
  template <class Family, class Object = Family, class... Arguments>
  constexpr pointer_to<Family> create(Arguments&&... arguments) {
    if constexpr (Layout::template has_arena<Family>) {
      return Layout::template allocate<Family, Object>(this->whole(),
                                                       std::forward<Arguments>(arguments)...);
    } else if constexpr (std::is_pointer_v<owner_of<Family>>) {
      return detached<Family>().gain(new Object(std::forward<Arguments>(arguments)...));
    } else {
      static_assert(!std::is_void_v<owner_of<Family>>,
                    "heddle: nodes in plain pointers need a row that says which arena owns them");
      return detached<Family>().gain(
          std::make_shared<Object>(std::forward<Arguments>(arguments)...));
    }
  }

  constexpr bool is_detached(node item) {
    bool found = false;
    visit_handle(item, [&](auto pointer) { found = detached_for(pointer).has(pointer); });
    return found;
  }

  template <class Link>
  constexpr bool fits(node item) {
    return item ? kinds_for<Link>[this->kind_index(item)] && is_detached(item)
                : !inline_link<Link, Layout>;
  }

  // Empties a link, and returns what it held.
  template <class Link>
  constexpr node detach(Link& link) {
    using family = family_in<Link>;
    const node held = this->node_in(link);
    if (!held) {
      return held;
    }
    if constexpr (optional_like<Link>) {
      const node taken = detach(*link);
      this->set_vacant(held, false);
      link.reset();
      return taken;
    } else if constexpr (inline_link<Link, Layout>) {
      const std::vector<bool> inner = lift_vacancies(held);
      const node taken = create<family, Link>(std::move(link));
      lower_vacancies(taken, inner);
      this->set_vacant(held, true);
      return taken;
    } else if constexpr (shared_pointer<Link>) {
      return detached<family>().gain(std::exchange(link, nullptr));
    } else if constexpr (smart_pointer<Link>) {
      return detached<family>().gain(link.release());
    } else {
      link = null_link<Link>();
      return held;
    }
  }

  // Makes the link of a node that `fits`. The caller passes `inner` to `lower_vacancies` once the
  // link is in its place.
  template <class Link>
  constexpr Link enclose(node item, std::vector<bool>& inner) {
    using family = family_in<Link>;
    using held = held_by<Layout, Link>;
    if constexpr (optional_like<Link>) {
      return item ? Link(enclose<typename Link::value_type>(item, inner)) : Link();
    } else if constexpr (inline_link<Link, Layout>) {
      family* const source = move_to<family>(item);
      inner = lift_vacancies(source);
      detached<family>().retire(source);
      return std::move(static_cast<held&>(*source));
    } else if (!item) {
      return null_link<Link>();
    } else if constexpr (shared_pointer<Link>) {
      return std::static_pointer_cast<held>(detached<family>().give_up(move_to<family>(item)));
    } else if constexpr (smart_pointer<Link>) {
      return Link(static_cast<held*>(detached<family>().give_up(move_to<family>(item))));
    } else if constexpr (std::is_pointer_v<Link>) {
      return static_cast<Link>(move_to<family>(item));
    } else {
      return Layout::template index_of<family>(move_to<family>(item));
    }
  }

  // Puts a node that `fits` in a link. What that held is kept, detached.
  template <class Link>
  constexpr void refill(Link& link, node item) {
    detach(link);
    std::vector<bool> inner;
    overwrite(link, enclose<Link>(item, inner));
    occupy(link, inner);
  }

  template <class Link>
  constexpr void occupy([[maybe_unused]] Link& link, const std::vector<bool>& inner) {
    if constexpr (inline_link<Link, Layout>) {
      this->set_vacant(static_cast<family_in<Link>*>(&link), false);
    }
    if (!inner.empty()) {
      lower_vacancies(this->node_in(link), inner);
    }
  }

  // An empty slot is known by its address, so the marks inside a node must follow when it moves.
  constexpr std::vector<bool> lift_vacancies(node moving) {
    std::vector<bool> marks;
    if (this->has_vacancies()) {
      for_each_inline(moving, [&](node address) {
        marks.push_back(this->is_vacant(address));
        this->set_vacant(address, false);
      });
    }
    return marks;
  }

  constexpr void lower_vacancies(node moved, const std::vector<bool>& marks) {
    if (std::size_t next = 0; !marks.empty()) {
      for_each_inline(moved, [&](node address) { this->set_vacant(address, marks[next++]); });
    }
  }

  template <class Link>
  static constexpr Link null_link() {
    if constexpr (smart_pointer<Link> || std::is_pointer_v<Link> || optional_like<Link>) {
      return Link();
    } else {
      return Layout::template index_of<family_in<Link>>({});
    }
  }

 private:
  template <class Family>
  static constexpr auto find_owner() {
    return []<class... Links>(kind_list<Links...>) {
      constexpr auto is_its = []<class Link>(std::type_identity<Link>) {
        return std::is_same_v<family_in<Link>, Family>;
      };
      constexpr bool is_shared =
          ((is_its(std::type_identity<Links>{}) && shared_pointer<Links>) || ...);
      constexpr bool is_unique = ((is_its(std::type_identity<Links>{}) && smart_pointer<Links> &&
                                   !shared_pointer<Links>) ||
                                  ...);
      constexpr bool is_borrowed =
          Layout::template has_arena<Family> ||
          ((is_its(std::type_identity<Links>{}) && std::is_pointer_v<Links>) || ...);
      static_assert(int{is_shared} + int{is_unique} + int{is_borrowed} <= 1,
                    "heddle: the nodes of one type must all be in unique pointers, all in shared "
                    "pointers, or all in an arena");
      return std::type_identity<std::conditional_t<
          is_borrowed, void, std::conditional_t<is_shared, std::shared_ptr<Family>, Family*>>>{};
    }(mp11::mp_transform<link_inside, typename Layout::links>{});
  }

  template <class Link>
  using link_inside = typename without_optional<Link>::type;

  template <class Family>
  using owner_of = typename decltype(find_owner<Family>())::type;

  template <class Family>
  using store_for = detached_nodes<Family, owner_of<Family>>;

  template <class Family>
  constexpr store_for<Family>& detached() {
    return std::get<store_for<Family>>(detached_);
  }

  template <class Family>
  constexpr store_for<Family>& detached_for(Family* /*pointer*/) {
    return detached<Family>();
  }

  template <class Family>
  constexpr store_for<Family>& detached_for(handle<Family> /*index*/) {
    return detached<Family>();
  }

  template <class Kind>
  using has_two_families =
      std::bool_constant<(mp11::mp_count<mp11::mp_flatten<mp11::mp_transform<
                                             reader::template kinds_in, typename reader::families>>,
                                         Kind>::value > 1)>;

  template <class Family, class Kind>
  constexpr pointer_to<Family> rehouse(node item) {
    Kind* const kind = this->template get_if<Kind>(item);
    return kind != nullptr ? create<Family>(Layout::template make_family<Family>(std::move(*kind)))
                           : pointer_to<Family>{};
  }

  // One struct can be a kind of two families, as a block is both a statement and a function's body.
  template <class Family>
  constexpr pointer_to<Family> move_to(node item) {
    pointer_to<Family> moved = narrow_handle<pointer_to<Family>>(item);
    if (moved) {
      return moved;
    }
    const std::vector<bool> inner = lift_vacancies(item);
    visit_handle(item, [&](auto source) { detached_for(source).retire(source); });
    [&]<class... Shared>(kind_list<Shared...>) {
      ((moved = moved ? moved : rehouse<Family, Shared>(item)), ...);
    }(mp11::mp_filter<has_two_families, typename reader::template kinds_in<Family>>{});
    lower_vacancies(moved, inner);
    return moved;
  }

  // Calls `function(address)` on each node that is part of this one's own bytes.
  template <class Function>
  constexpr void for_each_inline(node outer, const Function& function) {
    const auto offer = [&]<class Link>(Link& link) {
      if constexpr (inline_link<link_inside<Link>, Layout>) {
        const node address = address_in(link);
        if (address) {
          function(address);
          for_each_inline(address, function);
        }
      }
    };
    this->find_member(outer, [&]<class Slots>(Slots member, std::size_t /*first*/) {
      constexpr bool is_fixed =
          Slots::form == slot_form::one ||
          (Slots::form == slot_form::nested &&
           fixed_link_count<Layout, typename Slots::member_type>().has_value());
      for (std::size_t index = 0; is_fixed && index < member.size(); ++index) {
        member.with_link(index, offer);
      }
      return false;
    });
  }

  template <class Link>
  static constexpr node address_in(Link& link) {
    if constexpr (optional_like<Link>) {
      return link ? address_in(*link) : node{};
    } else {
      return static_cast<family_in<Link>*>(&link);
    }
  }

  mp11::mp_rename<mp11::mp_transform<store_for, typename reader::families>, std::tuple> detached_;
};

}  // namespace heddle::detail
