// Copies a statement with symbols of its own, so that the copy can stand beside the original.
#pragma once

#include <heddle/core/side_table.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/host/building.hpp>
#include <heddle/host/clone.hpp>

namespace heddle {

// Which symbols a copy names in place of the original's.
template <symbols_tier Host>
using symbol_map = side_table<symbol_of<Host>, symbol_of<Host>>;

namespace detail {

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

// Each variable that the copy declares is a new one with a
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
