// Walks and rebuilds a tree of variants of Hana-reflected structs, with no adapter code:
//
//   struct expression;
//   struct number { BOOST_HANA_DEFINE_STRUCT(number, (int, value)); };
//   struct sum { BOOST_HANA_DEFINE_STRUCT(sum, (std::vector<expression>, terms)); };
//   struct expression : std::variant<number, sum> { using variant::variant; };
//
//   heddle::variant_adapter host{tree};
//
// A child is a member that holds a node by value, in a smart pointer, in an optional, or in a
// vector of those. Slots count children in the order of the members. A plain pointer is not a
// child. A tree may mix several variants, such as statements and expressions.
#pragma once

#include <cstddef>
#include <iterator>
#include <memory>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>

#include <heddle/adapters/variant/detail/ownership.hpp>
#include <heddle/adapters/variant/detail/shape.hpp>
#include <heddle/core/tree.hpp>

namespace heddle {

// Nodes that are taken out and never put back last as long as the adapter. A node that is held by
// value gets a new handle whenever it is moved, so a fused rebuild may rewrite it a second time.
//
// `insert_before` goes to the nearest list of `Statement`, by default the first variant from the
// root.
template <detail::sort Root, class Statement = detail::first_variant<Root>>
class variant_adapter {
  using sorts = detail::sorts_from<Root>;
  static constexpr bool has_one_sort = boost::mp11::mp_size<sorts>::value == 1;

 public:
  using node =
      std::conditional_t<has_one_sort, Root*, boost::mp11::mp_rename<sorts, detail::sort_pointer>>;
  using kinds = detail::kinds_of_sorts<sorts>;

  constexpr explicit variant_adapter(Root& root) : root_(&root) {}

  constexpr node root() const { return root_; }

  template <class Function>
  constexpr void visit(node item, Function&& function) const {
    visit_mutable(item, [&](const auto& kind) { function(kind); });
  }

  // The node's struct, or null if it is of another kind.
  template <class Kind>
  constexpr Kind* get_if(node item) const {
    Kind* found = nullptr;
    visit_mutable(item, [&]<class Actual>(Actual& kind) {
      if constexpr (std::is_same_v<Actual, Kind>) {
        found = &kind;
      }
    });
    return found;
  }

  constexpr std::size_t child_count(node item) const {
    std::size_t count = 0;
    for_each_member(item, [&](auto& member) { count += slots_in(member); });
    return count;
  }

  constexpr node child(node item, std::size_t slot) const {
    node found{};
    with_slot(item, slot, [&](auto& holder) { found = detail::node_in(holder); });
    return found;
  }

  constexpr slot_range list_at(node item, std::size_t slot) const {
    slot_range range;
    with_member(item, slot, [&]<class Member>(Member& member, std::size_t index) {
      range = detail::is_vector<Member> ? slot_range{slot - index, slots_in(member)} : range;
    });
    return range;
  }

  // A new detached node: `host.make<expression>(number{1})`.
  template <class Sort = Root, class Value>
    requires std::constructible_from<Sort, Value>
  constexpr node make(Value&& value) {
    return detached<Sort>().gain(new Sort(std::forward<Value>(value)));
  }

  // Hands over a detached node, to be a member of a new one: `host.release<box>(at.take(0))`.
  template <class Holder>
    requires detail::sort<detail::held_type<Holder>>
  constexpr Holder release(node item) {
    using sort = detail::held_type<Holder>;
    sort* const pointer = as<sort>(item);
    if constexpr (detail::smart_pointer<Holder>) {
      return Holder(detached<sort>().give_up(pointer));
    } else if constexpr (detail::is_optional<Holder>) {
      return pointer != nullptr ? Holder(release<typename Holder::value_type>(item)) : Holder();
    } else {
      return pointer != nullptr ? std::move(*pointer) : Holder();
    }
  }

  constexpr node take(node item, std::size_t slot) {
    node taken{};
    with_slot(item, slot, [&](auto& holder) { taken = detach(holder); });
    return taken;
  }

  constexpr void put(node item, std::size_t slot, node replacement) {
    with_slot(item, slot, [&](auto& holder) { refill(holder, replacement); });
  }

  constexpr node take_root() { return detach(*root_); }
  constexpr void put_root(node replacement) { refill(*root_, replacement); }

  constexpr void splice(node item, std::size_t slot, std::size_t count,
                        std::span<const node> nodes) {
    with_member(
        item, slot,
        [&]<class Member>(Member& member, std::size_t index) {
          if constexpr (detail::is_vector<Member>) {
            Member fresh;
            for (const node added : nodes) {
              fresh.push_back(release<typename Member::value_type>(added));
            }
            const auto first = member.begin() + static_cast<std::ptrdiff_t>(index);
            member.insert(member.erase(first, first + static_cast<std::ptrdiff_t>(count)),
                          std::make_move_iterator(fresh.begin()),
                          std::make_move_iterator(fresh.end()));
          }
        },
        count == 0);
  }

  constexpr bool holds_statement(node item, std::size_t slot) const {
    bool holds = false;
    with_member(item, slot, [&]<class Member>(Member& /*member*/, std::size_t /*index*/) {
      holds = detail::is_vector<Member> && std::is_same_v<detail::held_type<Member>, Statement>;
    });
    return holds;
  }

 private:
  template <class Sort>
  constexpr detail::detached_nodes<Sort>& detached() {
    return std::get<detail::detached_nodes<Sort>>(detached_);
  }

  template <class Sort>
  static constexpr Sort* as(node item) {
    if constexpr (has_one_sort) {
      return item;
    } else {
      return item.template as<Sort>();
    }
  }

  template <class Function>
  static constexpr void visit_mutable(node item, Function function) {
    const auto visit_sort = [&]<class Sort>(Sort* pointer) {
      if constexpr (variant_like<Sort>) {
        visit_variant(*pointer, function);
      } else {
        function(*pointer);
      }
    };
    if constexpr (has_one_sort) {
      visit_sort(item);
    } else {
      item.visit(visit_sort);
    }
  }

  template <class Member>
  static constexpr std::size_t slots_in([[maybe_unused]] const Member& member) {
    if constexpr (detail::is_vector<Member>) {
      return member.size();
    } else {
      return 1;
    }
  }

  // Calls `function(member)` on each member that holds children.
  template <class Function>
  static constexpr void for_each_member(node item, Function function) {
    [[maybe_unused]] const auto offer = [&]<class Member>(Member& member) {
      if constexpr (detail::sort<detail::held_type<Member>>) {
        function(member);
      }
    };
    visit_mutable(item, [&](auto& kind) {
      detail::with_members(kind, [&](auto&... members) { (offer(members), ...); });
    });
  }

  // Calls `function(member, index)` on the member with the slot, or the list that ends just there.
  template <class Function>
  static constexpr void with_member(node item, std::size_t slot, Function function,
                                    bool or_end = false) {
    bool found = false;
    for_each_member(item, [&]<class Member>(Member& member) {
      const std::size_t count = slots_in(member);
      if (!found && slot < count + (or_end && detail::is_vector<Member> ? 1 : 0)) {
        found = true;
        function(member, slot);
      }
      slot -= count;
    });
  }

  template <class Function>
  static constexpr void with_slot(node item, std::size_t slot, Function function) {
    with_member(item, slot, [&]<class Member>(Member& member, [[maybe_unused]] std::size_t index) {
      if constexpr (detail::is_vector<Member>) {
        function(member[index]);
      } else {
        function(member);
      }
    });
  }

  template <class Holder>
  constexpr node detach(Holder& holder) {
    using sort = detail::held_type<Holder>;
    if constexpr (detail::smart_pointer<Holder>) {
      return detached<sort>().gain(holder.release());
    } else if constexpr (detail::is_optional<Holder>) {
      const node taken = holder ? detach(*holder) : node{};
      holder.reset();
      return taken;
    } else {
      return make<sort>(std::move(holder));
    }
  }

  // A hook may still refer to the node that is replaced, so one in a pointer is kept.
  template <class Holder>
  constexpr void refill(Holder& holder, node replacement) {
    if constexpr (detail::smart_pointer<Holder>) {
      detach(holder);
    }
    // Assigning a std::variant is not a constant expression in every standard library.
    Holder fresh = release<Holder>(replacement);
    std::destroy_at(&holder);
    std::construct_at(&holder, std::move(fresh));
  }

  Root* root_;
  boost::mp11::mp_rename<boost::mp11::mp_transform<detail::detached_nodes, sorts>, std::tuple>
      detached_;
};

}  // namespace heddle
