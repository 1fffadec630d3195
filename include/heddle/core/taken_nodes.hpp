// Remembers where a rebuild's hooks took nodes from, so that an edit which is refused loses none.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include <heddle/core/config.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/core/tree.hpp>

namespace heddle::detail {

// A null parent stands for the host's root.
template <class Host>
struct taken_node {
  node_of<Host> parent{};
  std::size_t slot = 0;
  node_of<Host> node{};
};

// Detaches `wanted` from the detached tree that holds it. Null if none of them does.
template <class Host>
constexpr node_of<Host> reclaim(Host& host, node_of<Host> wanted,
                                std::span<const node_of<Host>> roots) {
  if (std::ranges::find(roots, wanted) != roots.end()) {
    return wanted;
  }
  small_stack<node_of<Host>> waiting;
  for (const node_of<Host> root : roots) {
    waiting.push(root);
  }
  while (!waiting.empty()) {
    const node_of<Host> parent = waiting.pop();
    const std::size_t count = parent ? host.child_count(parent) : 0;
    for (std::size_t slot = 0; slot < count; ++slot) {
      if (host.child(parent, slot) == wanted) {
        return host.take(parent, slot);
      }
      waiting.push(host.child(parent, slot));
    }
  }
  return {};
}

// Puts a node back where it was taken from, if it went into one of the `refused` nodes.
template <class Host>
HEDDLE_COLD constexpr void give_back(Host& host, const taken_node<Host>& taken,
                                     std::span<const node_of<Host>> refused) {
  const node_of<Host> found = taken.node ? reclaim(host, taken.node, refused) : taken.node;
  if (found && taken.parent) {
    try_put(host, taken.parent, taken.slot, found);
  } else if constexpr (replaces_root<Host>) {
    if (found) {
      try_put_root(host, found);
    }
  }
}

template <class Host>
constexpr void give_back_all(Host& host, std::span<const taken_node<Host>> taken,
                             std::span<const node_of<Host>> refused) {
  for (std::size_t index = taken.size(); index-- > 0;) {
    give_back(host, taken[index], refused);
  }
}

// What the hooks of one node have taken. A hook that keeps its node ends with no notice, so the
// record is dropped when a hook of another node takes something.
template <class Host>
class taken_nodes {
 public:
  constexpr void record(node_of<Host> by, taken_node<Host> taken) {
    if (by != taker_) {
      taken_.clear();
      taker_ = by;
    }
    taken_.push(taken);
  }

  constexpr std::span<const taken_node<Host>> by(node_of<Host> taker) const {
    return taken_.from(taker == taker_ ? 0 : taken_.size());
  }

  constexpr void clear() { taken_.clear(); }

 private:
  node_of<Host> taker_{};
  small_stack<taken_node<Host>, 8> taken_;
};

}  // namespace heddle::detail
