// Where a hook is: its node, parent, slot and ancestors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <heddle/core/small_stack.hpp>
#include <heddle/core/tree.hpp>

namespace heddle {

namespace detail {

// A node whose children are being visited.
template <class Host>
struct frame {
  node_of<Host> node{};
  std::uint32_t next_slot = 0;
  decltype(children_of(std::declval<Host&>(), node_of<Host>{})) children{};
};

// Entry 0 stands for the parent of the root, so entry `n + 1` is the ancestor at depth `n`.
template <class Host>
using path = small_stack<frame<Host>>;

}  // namespace detail

// Valid for the length of one call of a hook.
template <tree_tier Host>
class cursor {
 public:
  using host_type = Host;
  using node_type = node_of<Host>;

  constexpr cursor(Host& host, detail::path<Host>& path, node_type node, node_type parent,
                   std::size_t slot, std::size_t depth)
      : host_(&host), path_(&path), node_(node), parent_(parent), slot_(slot), depth_(depth) {}

  constexpr Host& host() const { return *host_; }
  constexpr node_type node() const { return node_; }

  // Null at the root of the traversal.
  constexpr node_type parent() const { return parent_; }
  constexpr std::size_t slot() const { return slot_; }

  // The number of ancestors.
  constexpr std::size_t depth() const { return depth_; }

  // The node on the way here at `level`: the root at 0, and this node at `depth()`.
  constexpr node_type ancestor(std::size_t level) const {
    if (level + 1 >= depth_) {
      return level == depth_ ? node_ : parent_;
    }
    return (*path_)[level + 1].node;
  }

  // The function that this node is or is in, or null.
  constexpr node_type function() const
    requires has_categories<Host>
  {
    for (std::size_t level = 0; level <= depth_; ++level) {
      const auto category = host_->category(ancestor(level));
      if (category == decltype(category)::function) {
        return ancestor(level);
      }
    }
    return {};
  }

  constexpr node_type child(std::size_t child_slot) const {
    return host_->child(node_, child_slot);
  }

  constexpr source_location location() const { return location_of(*host_, node_); }

 protected:
  constexpr detail::path<Host>& path() const { return *path_; }

 private:
  Host* host_;
  detail::path<Host>* path_;
  node_type node_;
  node_type parent_;
  std::size_t slot_;
  std::size_t depth_;
};

}  // namespace heddle
