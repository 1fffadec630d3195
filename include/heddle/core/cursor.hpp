// Where a hook is: its node, parent, slot and ancestors.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <heddle/core/config.hpp>
#include <heddle/core/hooks.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/core/sweep_index.hpp>
#include <heddle/core/tree.hpp>

namespace heddle {

namespace detail {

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

 protected:
  friend struct detail::kind_dispatch;

  static constexpr std::uint32_t no_kind = ~std::uint32_t{0};

  Host* host_;
  node_type node_;
  // A sweep has the kind at hand, and a branch on it need not wait for the node to be loaded.
  std::uint32_t known_kind_ = no_kind;
};

// Valid for the length of one call of a hook.
template <tree_tier Host>
class cursor : public scan_cursor<Host> {
 public:
  using node_type = node_of<Host>;

  // `above` is one of the frames of `path`.
  constexpr cursor(Host& host, node_type node, detail::path<Host>& path,
                   const detail::frame<Host>& above)
      : scan_cursor<Host>(host, node), path_(&path), above_(&above) {}

  // In a sweep, which works out where it is only when it is asked.
  constexpr cursor(Host& host, node_type node, detail::sweeper<Host>& sweep, std::uint32_t tag)
      : scan_cursor<Host>(host, node), path_(&sweep) {
    if constexpr (detail::tags::are_exact<Host>) {
      this->known_kind_ = tag;
    }
  }

  // Null at the root of the traversal.
  constexpr node_type parent() const { return above().node; }
  constexpr std::size_t slot() const { return above().next_slot - 1; }

  // The number of ancestors.
  constexpr std::size_t depth() const {
    const detail::frame<Host>* const own = &above();
    return path_->root_depth + static_cast<std::size_t>(own - path_->frames.begin());
  }

  // The node on the way here at `level`: the root at 0, and this node at `depth()`.
  constexpr node_type ancestor(std::size_t level) const {
    return level == depth() ? this->node() : path().ancestor(level);
  }

  // The function that this node is or is in, or null.
  constexpr node_type function() const
    requires has_categories<Host>
  {
    const std::size_t last = depth();
    for (std::size_t level = 0; level <= last; ++level) {
      const node_type outer = level == last ? this->node() : path_->ancestor(level);
      const auto category = this->host().category(outer);
      if (category == decltype(category)::function) {
        return outer;
      }
    }
    return {};
  }

 protected:
  constexpr const detail::path<Host>& path() const {
    above();
    return *path_;
  }

  // Makes sure that the traversal leaves each ancestor, whatever its kind.
  constexpr void keep_ancestors() const {
    if constexpr (can_sweep<Host>) {
      if (above_ == nullptr) {
        static_cast<detail::sweeper<Host>*>(path_)->keep_ancestors();
      }
    }
  }

 private:
  HEDDLE_INLINE constexpr const detail::frame<Host>& above() const {
    if constexpr (can_sweep<Host>) {
      if (above_ == nullptr) {
        return static_cast<detail::sweeper<Host>*>(path_)->locate();
      }
    }
    return *above_;
  }

  detail::path<Host>* path_;
  const detail::frame<Host>* above_ = nullptr;  // Null in a sweep.
};

// The cursor of `between`.
template <tree_tier Host>
class gap_cursor : public cursor<Host> {
 public:
  constexpr gap_cursor(const cursor<Host>& at, std::size_t next_slot)
      : cursor<Host>(at), next_slot_(next_slot) {}

  // The slot that is visited next.
  constexpr std::size_t next_slot() const { return next_slot_; }

 private:
  std::size_t next_slot_;
};

}  // namespace heddle
