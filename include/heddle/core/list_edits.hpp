// Holds back a rebuild's insertions and removals until their list has been visited, so that slots
// keep their numbers during the visit and each list is spliced once.
#pragma once

#include <cstddef>
#include <span>

#include <heddle/core/config.hpp>
#include <heddle/core/cursor.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/core/taken_nodes.hpp>
#include <heddle/core/tree.hpp>

namespace heddle::detail {

inline constexpr const char* refused_node = "this place in the tree cannot hold that sort of node";
inline constexpr const char* refused_gap = "this place in the tree cannot be left empty";

template <class Host>
class list_edits {
 public:
  using node = node_of<Host>;

  constexpr explicit list_edits(scratch* memory)
      : placed_(memory), merged_(memory), kept_(memory) {}

  constexpr bool has_work() const { return has_work_; }

  // Null if a statement can go before the one that holds the node at `depth`; otherwise why not.
  constexpr const char* obstacle(Host& host, const path<Host>& open, std::size_t depth) const {
    // The way up from a waiting batch has been checked, so each ancestor is looked at once.
    for (; batches_.empty() || batches_.top().depth != depth; --depth) {
      const frame<Host>& above = open.above(depth);
      const std::size_t slot = above.next_slot - 1;
      if (!above.node) {
        return "insert_before was called outside any statement";
      }
      if (holds_statement(host, above.node, slot)) {
        break;
      }
      if (!can_hoist_from(host, above.node, slot)) {
        return "a statement cannot be put before this, because that would change whether, when or "
               "how often it runs";
      }
    }
    return nullptr;
  }

  // The statement is not known yet: it is the first one that the rebuild leaves from `depth` up.
  constexpr void insert_before_statement(std::size_t depth, node statement) {
    if (batches_.empty() || batches_.top().depth != depth) {
      batches_.push({depth, rising_.size()});
    }
    rising_.push(statement);
    has_work_ = true;
  }

  constexpr void splice(const cursor<Host>& at, std::span<const node> nodes) {
    anchor_batch(at);
    for (const node item : nodes) {
      place(at, item);
    }
  }

  // `taken` is given back if the host refuses the list.
  constexpr void drop(const cursor<Host>& at, std::span<const taken_node<Host>> taken) {
    anchor_batch(at);
    place(at, node{});
    for (const taken_node<Host>& item : taken) {
      loans_.push({at.depth(), at.slot(), item});
    }
  }

  // Applies what is waiting for the slots of the cursor's node, last list first. Returns false
  // after an error.
  HEDDLE_NOINLINE constexpr bool finish_children(const cursor<Host>& at, diagnostics& messages) {
    bool is_done = true;
    while (waits_at(placed_.size(), at.depth() + 1)) {
      is_done = finish_last_list(at, messages) && is_done;
    }
    return is_done;
  }

  // Anchors the insertions made in this node, or passes them to its parent.
  HEDDLE_NOINLINE constexpr void finish_node(const cursor<Host>& at) {
    anchor_batch(at);
    if (!batches_.empty() && batches_.top().depth == at.depth()) {
      const batch own = batches_.pop();
      if (batches_.empty() || batches_.top().depth != own.depth - 1) {
        batches_.push({own.depth - 1, own.first});
      }
    }
    has_work_ = !batches_.empty() || !placed_.empty();
  }

 private:
  // Insertions, from `first` on in `rising_`, that belong to the open node at `depth`.
  struct batch {
    std::size_t depth;
    std::size_t first;
  };

  // A node to go before a slot. A null node removes what the slot holds.
  struct placement {
    std::size_t depth;
    std::size_t slot;
    node item;
  };

  // What the hook that dropped or spliced a slot had taken.
  struct loan {
    std::size_t depth;
    std::size_t slot;
    taken_node<Host> taken;
  };

  constexpr bool waits_at(std::size_t end, std::size_t depth) const {
    return end != 0 && placed_[end - 1].depth == depth;
  }

  constexpr void place(const cursor<Host>& at, node item) {
    placed_.push({at.depth(), at.slot(), item});
    has_work_ = true;
  }

  constexpr void anchor_batch(const cursor<Host>& at) {
    if (batches_.empty() || batches_.top().depth != at.depth() || !at.parent() ||
        !holds_statement(at.host(), at.parent(), at.slot())) {
      return;
    }
    const std::size_t first = batches_.pop().first;
    for (const node statement : rising_.from(first)) {
      place(at, statement);
    }
    rising_.truncate(first);
  }

  constexpr bool finish_last_list(const cursor<Host>& at, diagnostics& messages) {
    const std::size_t depth = at.depth() + 1;
    const std::size_t slot = placed_.top().slot;
    const slot_range list = list_at(at.host(), at.node(), slot);
    const slot_range range = list.count == 0 ? slot_range{slot, 1} : list;
    std::size_t first = placed_.size();
    while (waits_at(first, depth) && placed_[first - 1].slot >= range.first) {
      --first;
    }
    merge(at, range, placed_.from(first));
    placed_.truncate(first);
    const bool is_done = list.count == 0 ? fill_slot(at, slot) : fill_list(at, list);
    for (; !loans_.empty() && loans_.top().depth == depth && loans_.top().slot >= range.first;
         loans_.pop()) {
      if (!is_done) {
        give_back<Host>(at.host(), loans_.top().taken, merged_.from(0));
      }
    }
    if (!is_done) {
      messages.error(at.child(slot) ? location_of(at.host(), at.child(slot)) : at.location(),
                     merged_.empty() ? refused_gap : refused_node);
    }
    return is_done;
  }

  constexpr void merge(const cursor<Host>& at, slot_range range, std::span<placement> changes) {
    merged_.clear();
    kept_.clear();
    auto change = changes.begin();
    for (std::size_t slot = range.first; slot < range.first + range.count; ++slot) {
      bool dropped = false;
      for (; change != changes.end() && change->slot == slot; ++change) {
        if (change->item) {
          merged_.push(change->item);
        } else {
          dropped = true;
        }
      }
      if (!dropped && at.child(slot)) {
        merged_.push(at.host().take(at.node(), slot));
        kept_.push({at.node(), slot, merged_.top()});
      }
    }
  }

  constexpr bool fill_list(const cursor<Host>& at, slot_range list) {
    if (try_splice(at.host(), at.node(), list.first, list.count, merged_.from(0))) {
      return true;
    }
    for (const taken_node<Host>& item : kept_) {
      try_put(at.host(), item.parent, item.slot, item.node);
    }
    return false;
  }

  // A slot outside any list holds one node, so a bare body becomes a block.
  constexpr bool fill_slot(const cursor<Host>& at, std::size_t slot) {
    Host& host = at.host();
    if constexpr (requires(std::span<const node> items) { host.make_block(items); }) {
      if (holds_statement(host, at.node(), slot)) {
        const node block = host.make_block(std::span<const node>(merged_.from(0)));
        merged_.clear();
        merged_.push(block);
      }
    }
    if (merged_.size() <= 1 &&
        try_put(host, at.node(), slot, merged_.empty() ? node{} : merged_.top())) {
      return true;
    }
    give_back_all<Host>(host, kept_.from(0), merged_.from(0));
    return false;
  }

  bool has_work_ = false;
  small_stack<node> rising_;
  small_stack<batch> batches_;
  small_stack<placement> placed_;
  small_stack<loan, 8> loans_;
  small_stack<node> merged_;
  // The nodes of `merged_` that were in the list before.
  small_stack<taken_node<Host>> kept_;
};

}  // namespace heddle::detail
