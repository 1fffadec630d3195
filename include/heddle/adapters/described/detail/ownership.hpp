// Owns the nodes of one family that are out of the tree.
#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include <heddle/core/side_table.hpp>

namespace heddle::detail {

// `Owner` is a shared pointer, or a plain pointer that this deletes. A node that is never put back
// lasts as long as the adapter, since a hook may still refer to it.
template <class Node, class Owner>
class detached_nodes {
 public:
  constexpr detached_nodes() = default;
  constexpr detached_nodes(detached_nodes&&) noexcept = default;

  constexpr ~detached_nodes() {
    if constexpr (std::is_pointer_v<Owner>) {
      for (Node* const node : owners_) {
        delete node;
      }
    }
  }

  constexpr Node* gain(Owner owner) {
    Node* const node = std::to_address(owner);
    if (node != nullptr) {
      owners_.push_back(std::move(owner));
      positions_[node] = owners_.size();
    }
    return node;
  }

  constexpr bool has(Node* node) const { return positions_.get(node) != 0; }

  constexpr Owner give_up(Node* node) {
    Owner owner = std::exchange(owners_[std::exchange(positions_[node], 0) - 1], nullptr);
    while (!owners_.empty() && owners_.back() == nullptr) {
      owners_.pop_back();
    }
    return owner;
  }

  // Keeps the remains of a node that has been moved from, which can no longer be attached.
  constexpr void retire(Node* node) { positions_[node] = 0; }

 private:
  std::vector<Owner> owners_;
  side_table<Node*, std::size_t> positions_;  // One more than the index in `owners_`.
};

// The nodes of an arena have their owner already.
template <class Node>
class detached_nodes<Node, void> {
 public:
  static constexpr bool has(auto /*node*/) { return true; }
  static constexpr void retire(auto /*node*/) {}
};

}  // namespace heddle::detail
