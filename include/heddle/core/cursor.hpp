// Where a hook is: its node, parent, slot and ancestors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <heddle/core/config.hpp>
#include <heddle/core/hooks.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/core/tree.hpp>

namespace heddle {

namespace detail {

// What a traversal keeps of a node's children. A host whose view would need a pointer to the host
// can leave that out: `child_list(node, kind)` has `size()`, and `child(list, slot)` reads it.
template <class Host, class Kind = unknown_kind>
HEDDLE_INLINE constexpr auto child_list_of(Host& host, node_of<Host> node,
                                           [[maybe_unused]] const Kind& kind = {}) {
  if constexpr (requires { host.child_list(node, kind); }) {
    return host.child_list(node, kind);
  } else if constexpr (finds_children_by_kind<Host> && !std::is_same_v<Kind, unknown_kind>) {
    return host.children(node, kind);
  } else {
    return children_of(host, node);
  }
}

template <class Host>
using child_list = decltype(child_list_of(std::declval<Host&>(), node_of<Host>{}));

template <class Host>
HEDDLE_INLINE constexpr node_of<Host> child_in([[maybe_unused]] Host& host,
                                               const child_list<Host>& list, std::size_t slot) {
  if constexpr (requires { list[slot]; }) {
    return list[slot];
  } else {
    return host.child(list, slot);
  }
}

// A node whose children are being visited.
template <class Host>
struct frame {
  node_of<Host> node{};
  std::uint32_t next_slot = 0;
  child_list<Host> children{};
};

// The open nodes of one traversal. The first frame stands for the parent of its root. A traversal
// that starts inside a hook of another has that one's path as `outer`.
template <class Host>
struct path {
  constexpr path(const path* outer_path, std::size_t depth)
      : outer(outer_path), root_depth(depth) {}

  // The frame of the parent of the node at `level`.
  constexpr const frame<Host>& above(std::size_t level) const {
    const path* owner = this;
    while (level < owner->root_depth) {
      owner = owner->outer;
    }
    return owner->frames[level - owner->root_depth];
  }

  constexpr node_of<Host> ancestor(std::size_t level) const { return above(level + 1).node; }

  const path* outer;
  std::size_t root_depth;
  small_stack<frame<Host>> frames;
};

}  // namespace detail

// The cursor of a scan, which knows no parent.
template <tree_tier Host>
class scan_cursor {
 public:
  using host_type = Host;
  using node_type = node_of<Host>;

  constexpr scan_cursor(Host& host, node_type node) : host_(&host), node_(node) {}

  constexpr Host& host() const { return *host_; }
  constexpr node_type node() const { return node_; }
  constexpr node_type child(std::size_t slot) const { return host_->child(node_, slot); }
  constexpr source_location location() const { return location_of(*host_, node_); }

 private:
  Host* host_;
  node_type node_;
};

// Valid for the length of one call of a hook.
template <tree_tier Host>
class cursor : public scan_cursor<Host> {
 public:
  using node_type = node_of<Host>;

  constexpr cursor(Host& host, node_type node, const detail::path<Host>& path,
                   const detail::frame<Host>& above, std::size_t depth)
      : scan_cursor<Host>(host, node), path_(&path), above_(&above), depth_(depth) {}

  // Null at the root of the traversal.
  constexpr node_type parent() const { return above_->node; }
  constexpr std::size_t slot() const { return above_->next_slot - 1; }

  // The number of ancestors.
  constexpr std::size_t depth() const { return depth_; }

  // The node on the way here at `level`: the root at 0, and this node at `depth()`.
  constexpr node_type ancestor(std::size_t level) const {
    return level == depth_ ? this->node() : path_->ancestor(level);
  }

  // The function that this node is or is in, or null.
  constexpr node_type function() const
    requires has_categories<Host>
  {
    for (std::size_t level = 0; level <= depth_; ++level) {
      const auto category = this->host().category(ancestor(level));
      if (category == decltype(category)::function) {
        return ancestor(level);
      }
    }
    return {};
  }

 protected:
  constexpr const detail::path<Host>& path() const { return *path_; }

 private:
  const detail::path<Host>* path_;
  const detail::frame<Host>* above_;
  std::size_t depth_;
};

}  // namespace heddle
