// The part of a sweep that does not depend on the policy. It is a plain traversal, with frames,
// that hands out runs: stretches of the index that no edit has spoilt, or else one tag of one node.
//
// Inside a run no frames are kept. They are brought up to date when a cursor asks where it is, and
// when the run has to end early. The plain traversal then carries on from them, which is why hooks
// see the same calls whatever they edit. A run that meets an edited node is suspended while the
// plain traversal visits that node.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <heddle/core/config.hpp>
#include <heddle/core/cursor.hpp>
#include <heddle/core/sweep_index.hpp>
#include <heddle/core/tag_set.hpp>

namespace heddle::detail {

template <class Host>
class sweeper final : public path<Host>, sweep_listener {
  static_assert(has_sweep_members<Host>,
                "heddle: a host that declares swept_host needs the members that "
                "core/sweep_index.hpp lists");

 public:
  using node = node_of<Host>;

  // The tags from `position` up to `end` are next. One tag outside the index is at position 0.
  const tag_byte* tags = nullptr;
  const node* nodes = nullptr;
  std::uint32_t position = 0;
  std::uint32_t end = 0;
  // The run must end after the hook that is running.
  bool is_interrupted = false;

  constexpr sweeper(Host& host, node root, tag_set wanted)
      : path<Host>(nullptr, 0),
        host_(host),
        index_(host.sweep_index()),
        wanted_(wanted),
        current_(root) {
    index_.refresh(static_cast<typename Host::swept_host&>(host), root);
    outer_sweep = std::exchange(index_.listeners_.innermost, static_cast<sweep_listener*>(this));
    this->frames.emplace(node{}, std::uint32_t{1}, child_list<Host>{});
  }

  sweeper(const sweeper&) = delete;
  sweeper& operator=(const sweeper&) = delete;
  constexpr ~sweeper() { index_.listeners_.innermost = outer_sweep; }

  // Returns false at the end of the traversal.
  HEDDLE_NOINLINE constexpr bool next_run() {
    is_interrupted = false;
    if (next_ == action::close_run) {
      this->frames.truncate(run_.frames);
      this->frames.top().next_slot = run_.end_slot;
    } else if (next_ == action::descend) {
      this->frames.emplace(current_, std::uint32_t{0}, child_list_of(host_, current_));
    } else if (next_ == action::arrive && current_ && arrive(current_)) {
      return true;
    }
    while (true) {
      frame<Host>& top = this->frames.top();
      if (this->frames.size() == resume_frames_) {
        return resume_run();
      }
      if (top.next_slot < top.children.size()) {
        if (wanted_.gaps != 0 && stop_at_gap(top)) {
          return true;
        }
        const node item = child_in(host_, top.children, top.next_slot++);
        if (item && arrive(item)) {
          return true;
        }
      } else if (!top.node) {
        return false;
      } else if (climb()) {
        return true;
      }
    }
  }

  // In place of a run: the top frame's next slot has a `between` hook before it.
  constexpr bool is_at_gap() const { return next_ == action::pass_gap; }

  // The frame of the parent of the node at `position`.
  constexpr const frame<Host>& locate() {
    if (position != located_) {
      update_frames();
    }
    return this->frames.top();
  }

  constexpr void interrupt() {
    locate();
    is_interrupted = true;
    forget_suspended_runs();
  }

  // The open nodes will each be left by a call of the hook, whatever their kinds.
  constexpr void keep_ancestors() {
    interrupt();
    kept_frames_ = this->frames.size();
  }

  // Leaves the run at `position`, where there is a node that needs a frame.
  constexpr void suspend_at_node() {
    locate();
    current_ = nodes[position];
    next_ = action::arrive;
    suspended_.push({run_, position, end, resume_frames_});
    resume_frames_ = this->frames.size();
  }

  // After a hook at `position` has skipped or was interrupted. Returns where the run goes on.
  constexpr std::uint32_t resume(bool descends) {
    if (position != 0 && !is_interrupted) {
      return index_.span_of(nodes[position]).closing + 1;
    }
    current_ = nodes[position];
    next_ = descends ? action::descend : action::advance;
    return end;
  }

 private:
  enum class action : std::uint8_t { arrive, descend, advance, close_run, pass_gap };

  // What a run stands in for: some slots of the frame that was on top when it began.
  struct run_origin {
    std::size_t frames = 0;
    std::uint32_t end_slot = 0;
  };

  struct suspended_run {
    run_origin origin;
    std::uint32_t position;
    std::uint32_t end;
    std::size_t outer_resume_frames;
  };

  // An edit may end a run at once, so under an edited parent one looks only this far ahead.
  static constexpr std::uint32_t most_siblings = 16;

  constexpr void before_edit(tag_span edited, std::size_t slot) override {
    forget_suspended_runs();
    if (position != 0 && edited.closing > position && edited.opening < end &&
        !is_behind(edited, slot)) {
      interrupt();
    }
  }

  // Their frames are up to date, so the plain traversal can go on without them.
  constexpr void forget_suspended_runs() {
    suspended_.clear();
    resume_frames_ = 0;
  }

  // Whether a slot is that of the node which is being left, or one before it.
  constexpr bool is_behind(tag_span parent, std::size_t slot) {
    if (slot == every_slot || (tags[position] & tags::closing) == 0) {
      return false;
    }
    const frame<Host>& above = locate();
    return above.node == nodes[parent.opening] && slot < above.next_slot;
  }

  constexpr std::uint8_t tag_of(node item) const {
    return tags::of_kind<Host>(host_.kind_index(item));
  }

  constexpr bool stop_at_gap(const frame<Host>& top) {
    const bool stops =
        next_ != action::pass_gap && top.next_slot != 0 && wanted_.has_gaps(tag_of(top.node));
    next_ = stops ? action::pass_gap : action::advance;
    position = 0;
    located_ = 0;
    return stops;
  }

  // This and `climb` return true if they have started a run.
  HEDDLE_INLINE constexpr bool arrive(node item) {
    const std::uint8_t tag = tag_of(item);
    const child_list<Host> children = child_list_of(host_, item);
    // A leaf is not worth a run of its own.
    if (children.size() != 0) {
      const tag_span own = index_.intact_span(item);
      if (own.opening != 0 && !wanted_.has_gaps(tag)) {
        start_run(own);
        return true;
      }
      index_.single_steps_ += own.opening == 0 ? 1 : 0;
    }
    if (wanted_.enters(tag)) {
      return start_single(item, tag, action::descend);
    }
    if (children.size() != 0) {
      this->frames.emplace(item, std::uint32_t{0}, children);
      return false;
    }
    return wanted_.leaves(tag) && start_single(item, tag | tags::closing, action::advance);
  }

  HEDDLE_INLINE constexpr bool climb() {
    const bool is_kept = this->frames.size() <= kept_frames_;
    const node item = this->frames.pop().node;
    if (is_kept) {
      kept_frames_ = this->frames.size();
    }
    const std::uint8_t tag = tag_of(item);
    return (is_kept || wanted_.leaves(tag)) &&
           start_single(item, tag | tags::closing, action::advance);
  }

  constexpr void start_run(tag_span first) {
    const frame<Host>& top = this->frames.top();
    run_ = {this->frames.size(), top.next_slot};
    end = first.closing + 1;
    if (top.next_slot < top.children.size() &&
        (wanted_.gaps == 0 || !wanted_.has_gaps(tag_of(top.node)))) {
      take_in_siblings(top, first);
    }
    enter_run(first.opening, first.opening);
  }

  // All the later ones under an intact parent, and otherwise those that are still side by side.
  constexpr void take_in_siblings(const frame<Host>& top, tag_span first) {
    const auto count = static_cast<std::uint32_t>(top.children.size());
    const tag_span parent = index_.span_of(top.node);
    if (index_.is_intact(parent)) {
      run_.end_slot = count;
      end = parent.closing;
    } else if (parent.opening < first.opening && first.closing < parent.closing) {
      const std::uint32_t last = std::min(count, run_.end_slot + most_siblings);
      for (; run_.end_slot < last; ++run_.end_slot) {
        const tag_span next = index_.span_of(child_in(host_, top.children, run_.end_slot));
        if (next.opening != end) {
          break;
        }
        end = next.closing + 1;
      }
    }
  }

  constexpr bool resume_run() {
    const suspended_run last = suspended_.pop();
    run_ = last.origin;
    end = last.end;
    resume_frames_ = last.outer_resume_frames;
    enter_run(last.position, index_.span_of(index_.nodes_[last.position]).closing + 1);
    return true;
  }

  // The frames are right for the node that opens at `located`.
  constexpr void enter_run(std::uint32_t located, std::uint32_t first) {
    tags = index_.tags_.begin();
    nodes = index_.nodes_.begin();
    position = first;
    located_ = located;
    child_ = located;
    next_ = action::close_run;
  }

  HEDDLE_INLINE constexpr bool start_single(node item, std::uint8_t tag, action then) {
    current_ = item;
    single_tag_ = tag;
    next_ = then;
    tags = &single_tag_;
    nodes = &current_;
    position = 0;
    located_ = 0;
    end = 1;
    return true;
  }

  // Positions only grow, so all the updates of a run together pass each node at most once.
  HEDDLE_NOINLINE constexpr void update_frames() {
    const tag_span* const spans = index_.spans_.begin();
    const auto span_of = [&](node item) { return spans[index_.number_of(item)]; };
    const std::uint32_t target = span_of(nodes[position]).opening;
    std::uint32_t child = child_;
    for (; this->frames.size() > run_.frames; this->frames.pop()) {
      const tag_span open = span_of(this->frames.top().node);
      if (open.opening < target && target < open.closing) {
        break;
      }
      child = open.opening;
    }
    std::uint32_t slot = this->frames.top().next_slot;
    while (child != target) {
      const node item = nodes[child];
      // The null node's span ends at 0.
      const std::uint32_t closing = std::max(span_of(item).closing, child);
      if (closing < target) {
        child = closing + 1;
        ++slot;
      } else {
        this->frames.top().next_slot = slot;
        this->frames.emplace(item, std::uint32_t{1}, child_list_of(host_, item));
        ++child;
        slot = 1;
      }
    }
    this->frames.top().next_slot = slot;
    child_ = child;
    located_ = position;
  }

  Host& host_;
  sweep_index<node>& index_;
  tag_set wanted_;
  node current_;
  action next_ = action::arrive;
  tag_byte single_tag_ = 0;
  run_origin run_;
  // The position that the frames are right for, and where the top frame's current child opens.
  std::uint32_t located_ = 0;
  std::uint32_t child_ = 0;
  small_stack<suspended_run, 8> suspended_;
  // How many frames there are when the last of those goes on.
  std::size_t resume_frames_ = 0;
  std::size_t kept_frames_ = 0;
};

}  // namespace heddle::detail
