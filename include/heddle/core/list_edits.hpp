// Holds back a rebuild's insertions and removals until their list has been visited, so that slots
// keep their numbers during the visit and each list is spliced once.
#pragma once

#include <cstddef>
#include <span>

#include <heddle/core/cursor.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/core/tree.hpp>

namespace heddle::detail {

template <class Host>
class list_edits {
 public:
  using node = node_of<Host>;

  constexpr bool has_work() const { return has_work_; }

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

  constexpr void drop(const cursor<Host>& at) {
    anchor_batch(at);
    place(at, node{});
  }

  // Applies what is waiting for the slots of the cursor's node, last list first.
  [[gnu::noinline]] constexpr void finish_children(const cursor<Host>& at) {
    while (waits_at(placed_.size(), at.depth() + 1)) {
      const std::size_t slot = placed_.top().slot;
      const slot_range list = list_at(at.host(), at.node(), slot);
      const slot_range range = list.count == 0 ? slot_range{slot, 1} : list;
      std::size_t first = placed_.size();
      while (waits_at(first, at.depth() + 1) && placed_[first - 1].slot >= range.first) {
        --first;
      }
      merge(at, range, placed_.from(first));
      placed_.truncate(first);
      if (list.count == 0) {
        fill_slot(at, slot);
      } else {
        at.host().splice(at.node(), list.first, list.count, merged_.from(0));
      }
    }
  }

  // Anchors the insertions made in this node, or passes them to its parent.
  [[gnu::noinline]] constexpr bool finish_node(const cursor<Host>& at, diagnostics& messages) {
    anchor_batch(at);
    if (!batches_.empty() && batches_.top().depth == at.depth()) {
      if (!at.parent()) {
        messages.error(at.location(), "insert_before was called outside any statement");
        return false;
      }
      const batch own = batches_.pop();
      if (batches_.empty() || batches_.top().depth != own.depth - 1) {
        batches_.push({own.depth - 1, own.first});
      }
    }
    has_work_ = !batches_.empty() || !placed_.empty();
    return true;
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

  constexpr void merge(const cursor<Host>& at, slot_range range, std::span<placement> changes) {
    merged_.clear();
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
      }
    }
  }

  // A slot outside any list holds one node, so a bare body becomes a block.
  constexpr void fill_slot(const cursor<Host>& at, std::size_t slot) {
    Host& host = at.host();
    const std::span<const node> items = merged_.from(0);
    if constexpr (requires { host.make_block(items); }) {
      if (holds_statement(host, at.node(), slot)) {
        host.put(at.node(), slot, host.make_block(items));
        return;
      }
    }
    host.put(at.node(), slot, items.empty() ? node{} : items.back());
  }

  bool has_work_ = false;
  small_stack<node> rising_;
  small_stack<batch> batches_;
  small_stack<placement> placed_;
  small_stack<node> merged_;
};

}  // namespace heddle::detail
