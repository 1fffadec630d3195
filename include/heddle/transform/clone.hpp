// Copies a statement or an expression, however deep it is.
#pragma once

#include <cstddef>

#include <heddle/core/side_table.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/host/building.hpp>
#include <heddle/host/factories.hpp>

namespace heddle {

// Which symbols a copy names in place of the original's.
template <symbols_tier Host>
using symbol_map = side_table<symbol_of<Host>, symbol_of<Host>>;

namespace detail {

// Calls `finish(copy)` on each new node, children first.
template <class Host, class Finish>
struct cloner {
  Finish finish;
  small_stack<node_of<Host>> copies{};

  constexpr void between(any_node /*node*/, const gap_cursor<Host>& at) {
    keep_null(at.child(at.next_slot() - 1));
  }

  constexpr void leave(any_node /*node*/, const cursor<Host>& at) {
    const std::size_t count = at.host().child_count(at.node());
    if (count != 0) {
      keep_null(at.child(count - 1));
    }
    const std::size_t first = copies.size() - count;
    const node_of<Host> copy = at.host().make_copy(at.node(), copies.from(first));
    finish(copy);
    copies.truncate(first);
    copies.push(copy);
  }

  constexpr void keep_null(node_of<Host> child) {
    if (!child) {
      copies.push(child);
    }
  }
};

template <class Host, class Finish>
constexpr node_of<Host> clone_with(Host& host, node_of<Host> original, Finish finish) {
  cloner<Host, Finish> policy{finish};
  walk(host, original, policy);
  return policy.copies.top();
}

// Without declaration nodes, a local that the subtree only names is taken to be its own.
template <class Host>
constexpr void add_fresh_locals(Host& host, node_of<Host> original, symbol_map<Host>& symbols) {
  const category declaring =
      host.language().declares_variables ? category::declaration : category::reference;
  for_each_node(host, original, [&](node_of<Host> item) {
    const symbol_of<Host> old =
        host.category(item) == declaring ? host.symbol_of(item) : symbol_of<Host>{};
    if (old && !symbols.get(old) &&
        (declaring == category::declaration || host.storage(old) == storage::local)) {
      const symbol_of<Host> fresh = host.make_symbol({.stem = host.name(old),
                                                      .type = host.symbol_type(old),
                                                      .where = host.storage(old),
                                                      .is_mutable = host.is_mutable(old)});
      symbols[old] = fresh;
    }
  });
}

}  // namespace detail

// The copy is detached, and names the same symbols as the original.
template <makes_copies Host>
constexpr node_of<Host> clone(Host& host, node_of<Host> original) {
  return detail::clone_with(host, original, [](node_of<Host> /*copy*/) {});
}

// A copy that can stand beside the original: each variable that it declares is a new one with a
// fresh name, which is added to `symbols`. It names the symbols in that map in place of their keys.
//
// The subtree must not declare a type. Where the language has no declarations, every local is new,
// so map to itself each one that the copy should share.
template <building_tier Host>
constexpr node_of<Host> clone(Host& host, node_of<Host> original, symbol_map<Host>& symbols) {
  detail::add_fresh_locals(host, original, symbols);
  return detail::clone_with(host, original, [&](node_of<Host> copy) {
    const category kind = host.category(copy);
    if (kind == category::declaration || kind == category::reference || kind == category::call) {
      if (const symbol_of<Host> other = symbols.get(host.symbol_of(copy))) {
        host.set_symbol(copy, other);
      }
    }
  });
}

}  // namespace heddle
