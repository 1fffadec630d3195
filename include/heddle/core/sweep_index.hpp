// Lets a traversal of a flat tree cost only what its hooks match. The index holds the nodes' kinds
// as bytes in visiting order, and `walk` and `rebuild` compare many of those at once.
//
// A host whose nodes are small numbers, or heddle::handles, declares the capability:
//
//   using swept_host = my_adapter;                  // The class that has these members.
//   heddle::sweep_index<node>& sweep_index();       // One for each tree.
//   std::size_t node_limit();                       // Greater than the number of any node.
//   std::size_t kind_index(node);                   // The place of its type in `kinds`.
//   template <class Kind> Kind as(node);            // What `visit` would pass.
//   static constexpr bool kind_has_category(std::size_t kind, category);  // If it has categories.
//
// Whatever changes a node's kind or children must first call `touch(node)`, and whatever reuses the
// numbers of nodes must call `clear()`. A traversal visits touched and new nodes one by one, and
// builds the index again once that has cost as much as building it does.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include <boost/mp11/list.hpp>

#include <heddle/core/config.hpp>
#include <heddle/core/handle.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/core/tag_set.hpp>
#include <heddle/core/tree.hpp>

namespace heddle {

// The null node is number 0.
template <class Node>
concept numbered_node = dense_key<Node> || std::integral<Node>;

namespace detail {

template <class Host>
class sweeper;

// Where a node's two tags are. Position 0 is no node's.
struct tag_span {
  std::uint32_t opening = 0;
  std::uint32_t closing = 0;
};

inline constexpr std::size_t every_slot = ~std::size_t{0};

// A traversal in progress, which must hear of an edit to what it has yet to finish.
class sweep_listener {
 public:
  constexpr virtual void before_edit(tag_span edited, std::size_t slot) = 0;

  sweep_listener* outer_sweep = nullptr;

 protected:
  ~sweep_listener() = default;
};

// The traversals of a tree are not those of its copy.
struct listener_chain {
  constexpr listener_chain() = default;
  constexpr listener_chain(const listener_chain& /*other*/) noexcept {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment): it changes nothing.
  constexpr listener_chain& operator=(const listener_chain& /*other*/) noexcept { return *this; }

  sweep_listener* innermost = nullptr;
};

}  // namespace detail

template <numbered_node Node>
class sweep_index {
 public:
  // Naming the slot, when only what it holds will change, lets a rebuild carry on at full speed.
  constexpr void touch(Node node, std::size_t slot = detail::every_slot) {
    if (number_of(node) < spans_.size()) {
      mark_edited(spans_[number_of(node)], slot);
    }
  }

  // Keeps the memory.
  constexpr void clear() {
    spans_.clear();
    edits_ = 0;
    single_steps_ = 0;
  }

 private:
  using tag_span = detail::tag_span;

  template <class Host>
  friend class detail::sweeper;

  // Both in units of the cost of indexing one node.
  static constexpr std::size_t cost_of_step = 3;
  static constexpr std::size_t cost_of_edit = 8;

  template <class Host>
  struct open_node {
    Node node;
    std::uint32_t next_slot;
    std::uint32_t tag;
    detail::child_list<Host> children;
  };

  static constexpr std::size_t number_of(Node node) {
    if constexpr (dense_key<Node>) {
      return node.index();
    } else {
      return static_cast<std::size_t>(node);
    }
  }

  HEDDLE_NOINLINE constexpr void mark_edited(tag_span span, std::size_t slot) {
    if (span.opening == 0) {
      return;
    }
    for (auto* sweep = listeners_.innermost; sweep != nullptr; sweep = sweep->outer_sweep) {
      sweep->before_edit(span, slot);
    }
    edits_ += tags_[span.opening] < detail::tags::edited ? 1U : 0U;
    tags_[span.opening] |= detail::tags::edited;
  }

  // Empty for a node that is new, or has been edited.
  HEDDLE_INLINE constexpr tag_span intact_span(Node node) const {
    const bool is_intact = number_of(node) < spans_.size() &&
                           tags_[spans_[number_of(node)].opening] < detail::tags::edited;
    return is_intact ? spans_[number_of(node)] : tag_span{};
  }

  constexpr tag_span span_at(std::uint32_t position) const {
    return nodes_[position] ? spans_[number_of(nodes_[position])] : tag_span{position, position};
  }

  // Before a traversal from `start`. Only one of most of the tree is sure to meet the edits.
  template <class Host>
  constexpr void refresh(Host& host, Node start) {
    const std::size_t limit = host.node_limit();
    if (spans_.empty() || single_steps_ * cost_of_step + edits_ * cost_of_edit >= limit)
        [[unlikely]] {
      const tag_span span =
          number_of(start) < spans_.size() ? spans_[number_of(start)] : tag_span{};
      const bool is_due = spans_.empty() || single_steps_ * cost_of_step >= limit ||
                          start == host.root() || span.closing - span.opening > spans_.size();
      if (is_due && listeners_.innermost == nullptr) {
        build(host);
      }
    }
  }

  constexpr void make_room(std::size_t count) {
    if (count + detail::tags::block_size > tags_.size()) [[unlikely]] {
      grow(count + count / 16 + 2 * detail::tags::block_size);
    }
  }

  HEDDLE_NOINLINE constexpr void grow(std::size_t count) {
    tags_.reserve(count);
    tags_.resize(count, 0);
    nodes_.reserve(count);
    nodes_.resize(count, Node{});
  }

  // Appends to the tables through pointers of its own. A store of a byte may alias any member of
  // the index, which would have to be read again after each one.
  struct writer {
    tag_span* spans;
    std::uint8_t* tags;
    Node* nodes;
    std::size_t end = 0;

    HEDDLE_INLINE constexpr std::uint32_t append(Node node, std::size_t tag) {
      nodes[end] = node;
      tags[end] = static_cast<std::uint8_t>(tag);
      return static_cast<std::uint32_t>(end++);
    }
  };

  template <class Host>
  HEDDLE_NOINLINE constexpr void build(Host& host) {
    clear();
    spans_.resize(host.node_limit());
    std::size_t room = 2 * spans_.size();
    make_room(room);
    writer out{spans_.data(), tags_.data(), nodes_.data()};
    out.append(Node{}, detail::tags::edited);
    small_stack<open_node<Host>> above;
    above.push({});
    open_node<Host>* top = above.begin();
    // The innermost open node stays in registers.
    open_node<Host> open{};
    for (Node node = host.root();; node = detail::child_in(host, open.children, open.next_slot++)) {
      tag_span& span = out.spans[number_of(node)];
      if (!node || span.opening != 0) [[unlikely]] {
        // A second parent of a node counts as edited, so that it is visited as a plain walk would.
        out.tags[out.spans[number_of(open.node)].opening] |= node ? detail::tags::edited : 0;
        make_room(++room);
        out = {out.spans, tags_.data(), nodes_.data(), out.end};
        out.append(Node{}, detail::tags::empty_slot);
      } else {
        const auto children = detail::child_list_of(host, node);
        const std::uint8_t tag = detail::tags::of_kind<Host>(host.kind_index(node));
        span.opening = out.append(node, tag);
        if (children.size() != 0) {
          top = above.emplace_above(top, open.node, open.next_slot, open.tag, open.children);
          open = {node, 0, tag, children};
          continue;
        }
        span.closing = out.append(node, tag + detail::tags::closing);
      }
      for (; open.next_slot == open.children.size(); open = *top--) {
        if (!open.node) {
          return;
        }
        out.spans[number_of(open.node)].closing =
            out.append(open.node, open.tag + detail::tags::closing);
      }
    }
  }

  // In visiting order. An empty slot has one entry, with a null node.
  std::vector<std::uint8_t> tags_;
  std::vector<Node> nodes_;
  // By the number of a node.
  std::vector<tag_span> spans_;
  std::size_t edits_ = 0;
  std::size_t single_steps_ = 0;
  detail::listener_chain listeners_;
};

template <class Host>
concept has_sweep_members =
    has_kinds<Host> && relates_kinds_to_categories<Host> && requires(Host& host) {
      { host.sweep_index() } -> std::same_as<sweep_index<node_of<Host>>&>;
      { host.node_limit() } -> std::convertible_to<std::size_t>;
      { host.kind_index(node_of<Host>{}) } -> std::convertible_to<std::size_t>;
      host.template as<boost::mp11::mp_front<typename Host::kinds>>(node_of<Host>{});
    };

}  // namespace heddle
