// The Editing tier of a described tree. An edit that a slot's type does not allow changes nothing,
// returns false, and fails the pass that made it.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <iterator>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <heddle/adapters/described/detail/node_store.hpp>

namespace heddle::detail {

template <class Layout, class Root>
class tree_editor : public node_store<Layout, Root> {
  using store = node_store<Layout, Root>;

 public:
  using store::store;
  using typename store::node;

  // A new detached node: `host.make<expression>(number{1})`.
  template <class Family = Root, class Value>
    requires std::constructible_from<Family, Value>
  constexpr node make(Value&& value) {
    return this->template create<typename Layout::template family_of<Family>, Family>(
        std::forward<Value>(value));
  }

  // Hands over a detached node, to be a member of a new one: `host.release<box>(at.take(0))`.
  template <node_link<Layout> Link>
  constexpr Link release(node item) {
    std::vector<bool> inner;
    if (this->template fits<Link>(item)) {
      return this->template enclose<Link>(item, inner);
    }
    refuse();
    return Link();
  }

  constexpr node take(node item, std::size_t slot) {
    node taken{};
    this->with_link(item, slot, [&](auto& link) { taken = this->detach(link); });
    return taken;
  }

  constexpr bool put(node item, std::size_t slot, node replacement) {
    bool done = !replacement;  // An absent slot takes only null.
    this->with_link(item, slot, [&](auto& link) { done = try_refill(link, replacement); });
    return done || refuse();
  }

  // Between two lists, new nodes go to the front of the second.
  constexpr bool splice(node item, std::size_t first, std::size_t count,
                        std::span<const node> nodes) {
    const std::size_t wanted = list_for(item, first, count);
    std::size_t number = 0;
    bool done = false;
    for_each_list(item, [&]<class Slots>(Slots list, std::size_t start) {
      if (number++ == wanted && all_fit<Slots>(nodes, list.size() - count)) {
        replace_range(list, first - start, count, nodes);
        done = true;
      }
    });
    return done || refuse();
  }

  constexpr slot_range list_at(node item, std::size_t slot) const {
    slot_range found;
    for_each_list(item, [&](auto list, std::size_t start) {
      found = slot - start < list.size() ? slot_range{start, list.size()} : found;
    });
    return found;
  }

  // What the first edit that was refused since the last call had to place.
  constexpr std::string_view refused_edit() { return std::exchange(refused_, {}); }

 protected:
  using typename store::kind_set;

  constexpr bool refuse(std::string_view what = "node") {
    refused_ = refused_.empty() ? what : refused_;
    return false;
  }

  template <class Link>
  constexpr bool try_refill(Link& link, node replacement) {
    if (replacement == this->node_in(link)) {
      return replacement || !inline_link<Link, Layout>;
    }
    return this->template fits<Link>(replacement) && (this->refill(link, replacement), true);
  }

  // Calls `function(list, first slot)`.
  template <class Function>
  constexpr void for_each_list(node item, Function function) const {
    this->find_member(
        item, [&]<class Slots>([[maybe_unused]] Slots member, [[maybe_unused]] std::size_t first) {
          if constexpr (Slots::form == slot_form::list || Slots::form == slot_form::optional) {
            function(member, first);
          }
          return false;
        });
  }

  template <class Slots>
  using item_of = mp11::mp_front<links_behind<Slots>>;

  // Which of a node's lists, counted from 0, has a range of slots.
  constexpr std::size_t list_for(node item, std::size_t first, std::size_t count) const {
    std::size_t found = ~std::size_t{0};
    std::size_t number = 0;
    for_each_list(item, [&](auto list, std::size_t start) {
      found = first >= start && first + count <= start + list.size() ? number : found;
      ++number;
    });
    return found;
  }

  template <class Slots>
  constexpr void replace_range(Slots list, std::size_t first, std::size_t count,
                               std::span<const node> nodes) {
    using link = item_of<Slots>;
    if constexpr (Slots::form == slot_form::optional) {
      if (count != 0 || !nodes.empty()) {
        this->refill(*list.member, nodes.empty() ? node{} : nodes.front());
      }
    } else if constexpr (inline_link<typename without_optional<link>::type, Layout>) {
      rebuild_list(*list.member, first, count, nodes);
    } else {
      auto& items = *list.member;
      for (std::size_t index = first; index < first + count; ++index) {
        this->detach(items[index]);
      }
      std::vector<link> fresh;
      std::vector<bool> inner;
      for (const node added : nodes) {
        fresh.push_back(this->template enclose<link>(added, inner));
      }
      const auto start = items.begin() + static_cast<std::ptrdiff_t>(first);
      items.insert(items.erase(start, start + static_cast<std::ptrdiff_t>(count)),
                   std::make_move_iterator(fresh.begin()), std::make_move_iterator(fresh.end()));
    }
  }

 private:
  template <class Slots>
  constexpr bool all_fit(std::span<const node> nodes, std::size_t staying) {
    return (Slots::form == slot_form::list || staying + nodes.size() <= 1) &&
           std::ranges::all_of(
               nodes, [&](node added) { return this->template fits<item_of<Slots>>(added); });
  }

  // Every node of such a list moves, and takes the marks of its empty slots with it.
  template <class List>
  constexpr void rebuild_list(List& items, std::size_t first, std::size_t count,
                              std::span<const node> nodes) {
    using link = typename List::value_type;
    struct marks {
      bool is_vacant = false;
      std::vector<bool> inner{};
    };
    List fresh;
    std::vector<marks> all;
    const auto move_over = [&](std::size_t from, std::size_t to) {
      for (std::size_t index = from; index < to; ++index) {
        const node old = this->node_in(items[index]);
        all.push_back({!old, old ? this->lift_vacancies(old) : std::vector<bool>{}});
        fresh.push_back(std::move(items[index]));
      }
    };
    move_over(0, first);
    for (const node added : nodes) {
      fresh.push_back(this->template enclose<link>(added, all.emplace_back().inner));
    }
    move_over(first + count, items.size());
    for (std::size_t index = 0; index < items.size(); ++index) {
      if (index - first < count) {
        this->detach(items[index]);
      }
      this->occupy(items[index], {});
    }
    overwrite(items, std::move(fresh));
    for (std::size_t index = 0; index < items.size(); ++index) {
      this->occupy(items[index], all[index].inner);
      if (all[index].is_vacant) {
        this->detach(items[index]);
      }
    }
  }

  std::string_view refused_;
};

// A tree that is const has only the Tree tier.
template <class Layout, class Root>
using tree_access =
    std::conditional_t<std::is_const_v<Root>, tree_reader<Layout, Root>, tree_editor<Layout, Root>>;

}  // namespace heddle::detail
