// The toy language's adapter, one step at a time.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <utility>

#include <heddle/host/symbols.hpp>

#include "toy.hpp"

namespace hand_written {

struct with_tree {
  using node = toy::node*;

  toy::tree& tree;

  node root() const { return tree.root; }
  std::size_t child_count(node parent) const { return parent->children.size(); }
  node child(node parent, std::size_t slot) const { return parent->children[slot]; }
};

static_assert(heddle::tree_tier<with_tree>);

struct with_roles : with_tree {
  heddle::category category(node item) const {
    using enum heddle::category;
    constexpr std::array by_kind{module,  function,  block,  declaration, return_,
                                 literal, reference, binary, call};
    return by_kind[static_cast<std::size_t>(item->kind)];
  }

  bool is_default_case(node /*clause*/) const { return false; }
  heddle::language language() const { return {}; }
};

static_assert(heddle::roles_tier<with_roles>);

struct with_symbols : with_roles {
  using symbol = toy::name*;

  symbol symbol_of(node item) const { return item->named; }
  std::string_view name(symbol named) const { return named->text; }

  heddle::storage storage(symbol named) const {
    return named->is_function ? heddle::storage::function : heddle::storage::local;
  }

  std::size_t parameter_count(node /*function*/) const { return 0; }
  symbol parameter(node /*function*/, std::size_t /*index*/) const { return nullptr; }
  bool is_entry_point(node function) const { return function->named->text == "main"; }
};

static_assert(heddle::symbols_tier<with_symbols>);

struct adapter : with_symbols {
  node take(node parent, std::size_t slot) const {
    return std::exchange(parent->children[slot], nullptr);
  }

  void put(node parent, std::size_t slot, node item) const { parent->children[slot] = item; }

  void splice(node parent, std::size_t first, std::size_t count,
              std::span<const node> items) const {
    auto& list = parent->children;
    const auto start = list.begin() + static_cast<std::ptrdiff_t>(first);
    const auto gap = list.erase(start, start + static_cast<std::ptrdiff_t>(count));
    list.insert(gap, items.begin(), items.end());
  }
};

static_assert(heddle::editing_tier<adapter>);

}  // namespace hand_written
