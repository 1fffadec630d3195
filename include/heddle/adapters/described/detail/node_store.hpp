// Moves nodes between the holders of a described tree and the adapter, which owns detached ones.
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

  template <class Holder>
  using family_in = typename reader::template family_in<Holder>;

  template <class Family>
  using pointer_to = typename reader::template pointer_to<Family>;

  // For each of `kinds`, whether a slot can hold it.
  using kind_set = std::array<bool, mp11::mp_size<kinds>::value>;

  template <class Holder, class Kind>
  static constexpr bool can_hold() {
    using held = held_by<Layout, Holder>;
    if constexpr (!mp11::mp_contains<typename reader::template kinds_in<family_in<Holder>>,
                                     Kind>::value) {
      return false;
    } else if constexpr (std::is_base_of_v<family_in<Holder>, Kind>) {
      return inline_holder<typename without_optional<Holder>::type, Layout>
                 ? std::same_as<Kind, held>
                 : std::derived_from<Kind, held>;
    } else {
      return true;
    }
  }

  template <class Holder>
  static constexpr kind_set kinds_for = []<class... Kinds>(kind_list<Kinds...>) {
    return kind_set{can_hold<Holder, Kinds>()...};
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

  template <class Holder>
  constexpr bool fits(node item) {
    return item ? kinds_for<Holder>[this->kind_index(item)] && is_detached(item)
                : !inline_holder<Holder, Layout>;
  }

  // Empties a holder, and returns what it held.
  template <class Holder>
  constexpr node detach(Holder& holder) {
    using family = family_in<Holder>;
    const node held = this->node_in(holder);
    if (!held) {
      return held;
    }
    if constexpr (optional_like<Holder>) {
      const node taken = detach(*holder);
      this->set_vacant(held, false);
      holder.reset();
      return taken;
    } else if constexpr (inline_holder<Holder, Layout>) {
      const std::vector<bool> inner = lift_vacancies(held);
      const node taken = create<family, Holder>(std::move(holder));
      lower_vacancies(taken, inner);
      this->set_vacant(held, true);
      return taken;
    } else if constexpr (shared_pointer<Holder>) {
      return detached<family>().gain(std::exchange(holder, nullptr));
    } else if constexpr (smart_pointer<Holder>) {
      return detached<family>().gain(holder.release());
    } else {
      holder = null_holder<Holder>();
      return held;
    }
  }

  // Makes the holder of a node that `fits`. The caller passes `inner` to `lower_vacancies` once the
  // holder is in its place.
  template <class Holder>
  constexpr Holder enclose(node item, std::vector<bool>& inner) {
    using family = family_in<Holder>;
    using held = held_by<Layout, Holder>;
    if constexpr (optional_like<Holder>) {
      return item ? Holder(enclose<typename Holder::value_type>(item, inner)) : Holder();
    } else if constexpr (inline_holder<Holder, Layout>) {
      family* const source = move_to<family>(item);
      inner = lift_vacancies(source);
      detached<family>().retire(source);
      return std::move(static_cast<held&>(*source));
    } else if (!item) {
      return null_holder<Holder>();
    } else if constexpr (shared_pointer<Holder>) {
      return std::static_pointer_cast<held>(detached<family>().give_up(move_to<family>(item)));
    } else if constexpr (smart_pointer<Holder>) {
      return Holder(static_cast<held*>(detached<family>().give_up(move_to<family>(item))));
    } else if constexpr (std::is_pointer_v<Holder>) {
      return static_cast<Holder>(move_to<family>(item));
    } else {
      return Layout::template index_of<family>(move_to<family>(item));
    }
  }

  // Puts a node that `fits` in a holder. What that held is kept, detached.
  template <class Holder>
  constexpr void refill(Holder& holder, node item) {
    detach(holder);
    std::vector<bool> inner;
    overwrite(holder, enclose<Holder>(item, inner));
    occupy(holder, inner);
  }

  template <class Holder>
  constexpr void occupy([[maybe_unused]] Holder& holder, const std::vector<bool>& inner) {
    if constexpr (inline_holder<Holder, Layout>) {
      this->set_vacant(static_cast<family_in<Holder>*>(&holder), false);
    }
    if (!inner.empty()) {
      lower_vacancies(this->node_in(holder), inner);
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

  template <class Holder>
  static constexpr Holder null_holder() {
    if constexpr (smart_pointer<Holder> || std::is_pointer_v<Holder> || optional_like<Holder>) {
      return Holder();
    } else {
      return Layout::template index_of<family_in<Holder>>({});
    }
  }

 private:
  template <class Family>
  static constexpr auto find_owner() {
    return []<class... Holders>(kind_list<Holders...>) {
      constexpr auto is_its = []<class Holder>(std::type_identity<Holder>) {
        return std::is_same_v<family_in<Holder>, Family>;
      };
      constexpr bool is_shared =
          ((is_its(std::type_identity<Holders>{}) && shared_pointer<Holders>) || ...);
      constexpr bool is_unique = ((is_its(std::type_identity<Holders>{}) &&
                                   smart_pointer<Holders> && !shared_pointer<Holders>) ||
                                  ...);
      constexpr bool is_borrowed =
          Layout::template has_arena<Family> ||
          ((is_its(std::type_identity<Holders>{}) && std::is_pointer_v<Holders>) || ...);
      static_assert(int{is_shared} + int{is_unique} + int{is_borrowed} <= 1,
                    "heddle: the nodes of one type must all be in unique pointers, all in shared "
                    "pointers, or all in an arena");
      return std::type_identity<std::conditional_t<
          is_borrowed, void, std::conditional_t<is_shared, std::shared_ptr<Family>, Family*>>>{};
    }(mp11::mp_transform<holder_inside, typename Layout::holders>{});
  }

  template <class Holder>
  using holder_inside = typename without_optional<Holder>::type;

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
    const auto offer = [&]<class Holder>(Holder& holder) {
      if constexpr (inline_holder<holder_inside<Holder>, Layout>) {
        const node address = address_in(holder);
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
           fixed_holder_count<Layout, typename Slots::member_type>().has_value());
      for (std::size_t index = 0; is_fixed && index < member.size(); ++index) {
        member.with_holder(index, offer);
      }
      return false;
    });
  }

  template <class Holder>
  static constexpr node address_in(Holder& holder) {
    if constexpr (optional_like<Holder>) {
      return holder ? address_in(*holder) : node{};
    } else {
      return static_cast<family_in<Holder>*>(&holder);
    }
  }

  mp11::mp_rename<mp11::mp_transform<store_for, typename reader::families>, std::tuple> detached_;
};

}  // namespace heddle::detail
