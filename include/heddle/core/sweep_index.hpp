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

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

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
    if (const tag_span span = span_of(node); span.opening != 0) {
      mark_edited(span, slot);
    }
  }

  // In place of `touch`, for a node that keeps its children and gets the kind with this index.
  constexpr void change_kind(Node node, std::size_t kind) {
    if (const tag_span span = span_of(node); span.opening != 0) {
      notify(span, detail::every_slot);
      const auto tag = static_cast<tag_byte>(detail::tags::of_any_kind(kind));
      tags_[span.opening] = (tags_[span.opening] & detail::tags::edited) | tag;
      tags_[span.closing] = tag | detail::tags::closing;
    }
  }

  // True only if no node had more than `shallow_depth` ancestors when the index was last built.
  constexpr bool was_shallow() const { return was_shallow_; }
  static constexpr std::size_t shallow_depth = 64;

  // Keeps the memory.
  constexpr void clear() {
    tags_.clear();
    nodes_.clear();
    spans_.clear();
    was_shallow_ = false;
    edits_ = 0;
    single_steps_ = 0;
  }

 private:
  using tag_byte = detail::tag_byte;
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
    detail::child_list<Host> children;
  };

  static constexpr std::size_t number_of(Node node) {
    if constexpr (dense_key<Node>) {
      return node.index();
    } else {
      return static_cast<std::size_t>(node);
    }
  }

  constexpr void notify(tag_span span, std::size_t slot) const {
    for (auto* sweep = listeners_.innermost; sweep != nullptr; sweep = sweep->outer_sweep) {
      sweep->before_edit(span, slot);
    }
  }

  HEDDLE_NOINLINE constexpr void mark_edited(tag_span span, std::size_t slot) {
    notify(span, slot);
    edits_ += is_intact(span) ? 1U : 0U;
    tags_[span.opening] |= detail::tags::edited;
  }

  // Empty for a node that is null or new.
  HEDDLE_INLINE constexpr tag_span span_of(Node node) const {
    return number_of(node) < spans_.size() ? spans_[number_of(node)] : tag_span{};
  }

  constexpr bool is_intact(tag_span span) const {
    return tags_[span.opening] < detail::tags::edited;
  }

  // Also empty for a node that has been edited.
  HEDDLE_INLINE constexpr tag_span intact_span(Node node) const {
    const tag_span span = span_of(node);
    return span.opening != 0 && is_intact(span) ? span : tag_span{};
  }

  // Before a traversal from `start`. Only one of most of the tree is sure to meet the edits.
  template <class Host>
  constexpr void refresh(Host& host, Node start) {
    const std::size_t limit = host.node_limit();
    if (spans_.empty() || single_steps_ * cost_of_step + edits_ * cost_of_edit >= limit)
        [[unlikely]] {
      const tag_span span = span_of(start);
      const bool is_due = spans_.empty() || single_steps_ * cost_of_step >= 2 * limit ||
                          start == host.root() || span.closing - span.opening > spans_.size();
      if (is_due && listeners_.innermost == nullptr) {
        build(host);
      }
    }
  }

  // Passes add nodes. An array that moves leaves its old pages behind, while room that is never
  // touched costs nothing.
  template <class Value>
  static constexpr void make_room(small_stack<Value, 1>& values, std::size_t count) {
    if (count > values.capacity()) {
      values.reserve(count + count / 2);
    }
  }

  // It guesses how many empty slots the tree has, and starts again if there are more.
  template <class Host>
  HEDDLE_NOINLINE constexpr void build(Host& host) {
    const std::size_t limit = host.node_limit();
    bool is_done = false;
    for (std::size_t empty_slots = limit / 4 + 16; !is_done; empty_slots *= 4) {
      clear();
      make_room(spans_, limit);
      spans_.resize(limit);
      const std::size_t most_tags = 2 * limit + empty_slots + detail::tags::block_size;
      make_room(tags_, most_tags);
      make_room(nodes_, most_tags);
      tags_.resize_for_overwrite(most_tags);
      nodes_.resize_for_overwrite(most_tags);
      is_done = fill(host, empty_slots);
    }
  }

  template <class Host>
  constexpr bool fill(Host& host, std::size_t empty_slots) {
    tag_span* const spans = spans_.begin();
    tag_byte* const tags = tags_.begin();
    Node* const nodes = nodes_.begin();
    std::size_t end = 0;
    const auto append = [&](Node node, std::size_t tag) HEDDLE_INLINE_LAMBDA {
      nodes[end] = node;
      tags[end] = static_cast<tag_byte>(tag);
      return static_cast<std::uint32_t>(end++);
    };
    append(Node{}, detail::tags::edited);
    small_stack<open_node<Host>, shallow_depth> open;
    open.push({});
    open_node<Host>* top = open.begin();
    for (Node node = host.root();; node = detail::child_in(host, top->children, top->next_slot++)) {
      tag_span& span = spans[number_of(node)];
      if (!node || span.opening != 0) [[unlikely]] {
        if (empty_slots-- == 0) {
          return false;
        }
        // A second parent of a node counts as edited, so that it is visited as a plain walk would.
        tags[spans[number_of(top->node)].opening] |= node ? detail::tags::edited : 0;
        append(Node{}, detail::tags::empty_slot);
      } else {
        const auto children = detail::child_list_of(host, node);
        const std::uint8_t tag = detail::tags::of_kind<Host>(host.kind_index(node));
        span.opening = append(node, tag);
        if (children.size() != 0) {
          top = open.emplace_above(top, node, std::uint32_t{0}, children);
          continue;
        }
        span.closing = append(node, tag + detail::tags::closing);
      }
      for (; top->next_slot == top->children.size(); --top) {
        if (!top->node) {
          finish(end, open.size() == 1);
          return true;
        }
        spans[number_of(top->node)].closing =
            append(top->node,
                   detail::tags::of_kind<Host>(host.kind_index(top->node)) + detail::tags::closing);
      }
    }
  }

  // A sweep may read a block past the last tag.
  constexpr void finish(std::size_t end, bool is_shallow) {
    std::fill_n(tags_.begin() + end, detail::tags::block_size, detail::tags::empty_slot);
    tags_.truncate(end + detail::tags::block_size);
    nodes_.truncate(end);
    was_shallow_ = is_shallow;
  }

  // In visiting order. An empty slot has one entry, with a null node.
  small_stack<tag_byte, 1> tags_;
  small_stack<Node, 1> nodes_;
  // By the number of a node.
  small_stack<tag_span, 1> spans_;
  bool was_shallow_ = false;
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
