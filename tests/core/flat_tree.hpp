// A user's flat tree with a sweep index, which also works in constant expressions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <heddle/core/sweep_index.hpp>
#include <heddle/host/category.hpp>

namespace flat {

template <int Number>
struct kind {};

struct tree {
  struct entry {
    std::size_t kind = 0;
    std::vector<std::uint32_t> children{};
  };

  constexpr std::uint32_t add(std::size_t kind, std::vector<std::uint32_t> children = {}) {
    nodes.push_back({kind, std::move(children)});
    return static_cast<std::uint32_t>(nodes.size() - 1);
  }

  std::vector<entry> nodes = std::vector<entry>(1);
  std::uint32_t root = 0;
  heddle::sweep_index<std::uint32_t> index;
};

struct swept {
  using node = std::uint32_t;
  using kinds = heddle::kind_list<kind<0>, kind<1>, kind<2>, kind<3>>;
  using swept_host = swept;

  static constexpr heddle::category categories[] = {heddle::category::block, heddle::category::call,
                                                    heddle::category::call,
                                                    heddle::category::construct};

  tree& shape;

  constexpr heddle::sweep_index<node>& sweep_index() const { return shape.index; }
  constexpr std::size_t node_limit() const { return shape.nodes.size(); }
  constexpr std::size_t kind_index(node item) const { return shape.nodes[item].kind; }

  template <class Kind>
  static constexpr Kind as(node /*node*/) {
    return {};
  }

  static constexpr bool kind_has_category(std::size_t kind, heddle::category wanted) {
    return categories[kind] == wanted;
  }

  constexpr node root() const { return shape.root; }
  constexpr heddle::category category(node item) const { return categories[kind_index(item)]; }
  constexpr std::size_t child_count(node item) const { return shape.nodes[item].children.size(); }

  // The tests shorten lists that a traversal is in the middle of.
  constexpr node child(node item, std::size_t slot) const {
    return slot < child_count(item) ? shape.nodes[item].children[slot] : 0;
  }

  constexpr void visit(node item, auto function) const {
    switch (kind_index(item)) {
      case 0:
        return function(kind<0>{});
      case 1:
        return function(kind<1>{});
      case 2:
        return function(kind<2>{});
      default:
        return function(kind<3>{});
    }
  }

  constexpr tree::entry& edit(node item) const {
    shape.index.touch(item);
    return shape.nodes[item];
  }

  constexpr node take(node item, std::size_t slot) const {
    shape.index.touch(item, slot);
    return std::exchange(shape.nodes[item].children[slot], 0);
  }

  constexpr void put(node item, std::size_t slot, node added) const {
    shape.index.touch(item, slot);
    shape.nodes[item].children[slot] = added;
  }

  constexpr void splice(node item, std::size_t slot, std::size_t count,
                        std::span<const node> added) const {
    std::vector<node>& list = edit(item).children;
    const auto first = list.begin() + static_cast<std::ptrdiff_t>(slot);
    list.insert(list.erase(first, first + static_cast<std::ptrdiff_t>(count)), added.begin(),
                added.end());
  }
};

// The same tree, visited node by node.
struct plain : swept {
  constexpr std::size_t child_count(node item) const { return swept::child_count(item); }
};

static_assert(heddle::can_sweep<swept> && !heddle::can_sweep<plain>);

}  // namespace flat
