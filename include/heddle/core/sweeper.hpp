// The part of a sweep that does not depend on the policy. It is a plain traversal, with frames,
// that hands out runs: stretches of the index that no edit has spoilt, or else one tag of one node.
//
// Inside a run no frames are kept. They are brought up to date when a cursor asks where it is, and
// when the run has to end early. The plain traversal then carries on from them, which is why hooks
// see the same calls whatever they edit.
#pragma once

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
  const std::uint8_t* tags = nullptr;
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
    if (next_ == action::close_run) {
      this->frames.truncate(run_frames_);
      frame<Host>& top = this->frames.top();
      top.next_slot =
          runs_to_last_slot_ ? static_cast<std::uint32_t>(top.children.size()) : top.next_slot;
      next_ = action::advance;
    }
    is_interrupted = false;
    if (next_ == action::arrive && current_ && arrive()) {
      return true;
    }
    for (bool descends = next_ == action::descend;; descends = next_ == action::descend) {
      if (descends) {
        this->frames.emplace(current_, std::uint32_t{0}, child_list_of(host_, current_));
      }
      next_ = action::advance;
      frame<Host>& top = this->frames.top();
      if (top.next_slot < top.children.size()) {
        current_ = child_in(host_, top.children, top.next_slot++);
        if (current_ && arrive()) {
          return true;
        }
      } else if (!top.node) {
        return false;
      } else if (climb()) {
        return true;
      }
    }
  }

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
  }

  // The open nodes will each be left by a call of the hook, whatever their kinds.
  constexpr void keep_ancestors() {
    interrupt();
    kept_frames_ = this->frames.size();
  }

  // Ends the run at `position`, where there is an edited node.
  constexpr void stop_before_node() {
    locate();
    current_ = nodes[position];
    next_ = action::arrive;
  }

  // After a hook at `position` has skipped or was interrupted. Returns where the run goes on.
  constexpr std::uint32_t resume(bool descends) {
    if (position != 0 && !is_interrupted) {
      return index_.span_at(position).closing + 1;
    }
    current_ = nodes[position];
    next_ = descends ? action::descend : action::advance;
    return end;
  }

 private:
  enum class action : std::uint8_t { arrive, descend, advance, close_run };

  constexpr void before_edit(tag_span edited, std::size_t slot) override {
    if (position != 0 && edited.closing > position && edited.opening < end &&
        !is_behind(edited, slot)) {
      interrupt();
    }
  }

  // Whether a slot is that of the node which is being left, or one before it.
  constexpr bool is_behind(tag_span parent, std::size_t slot) {
    if (slot == every_slot || (tags[position] & tags::closing) == 0) {
      return false;
    }
    const frame<Host>& above = locate();
    return above.node == nodes[parent.opening] && slot < above.next_slot;
  }

  constexpr std::uint8_t current_tag() const {
    return tags::of_kind<Host>(host_.kind_index(current_));
  }

  // This and `climb` return true if they have started a run.
  HEDDLE_INLINE constexpr bool arrive() {
    const tag_span own = index_.intact_span(current_);
    // A leaf is not worth a run of its own.
    if (own.closing > own.opening + 1) {
      start_run(own);
      return true;
    }
    index_.single_steps_ += own.opening == 0 ? 1 : 0;
    next_ = action::descend;
    return start_single(current_tag(), false);
  }

  HEDDLE_INLINE constexpr bool climb() {
    const bool is_kept = this->frames.size() <= kept_frames_;
    current_ = this->frames.pop().node;
    kept_frames_ = is_kept ? this->frames.size() : kept_frames_;
    return start_single(current_tag() | tags::closing, is_kept);
  }

  // Under an intact parent, the run takes in the later siblings too.
  constexpr void start_run(tag_span first) {
    const tag_span parent = index_.intact_span(this->frames.top().node);
    runs_to_last_slot_ = parent.opening != 0;
    tags = index_.tags_.data();
    nodes = index_.nodes_.data();
    position = first.opening;
    end = runs_to_last_slot_ ? parent.closing : first.closing + 1;
    located_ = position;
    child_ = position;
    run_frames_ = this->frames.size();
    next_ = action::close_run;
  }

  HEDDLE_INLINE constexpr bool start_single(std::uint8_t tag, bool is_forced) {
    if (!is_forced && !wanted_.contains(tag)) {
      return false;
    }
    single_tag_ = tag;
    tags = &single_tag_;
    nodes = &current_;
    position = 0;
    located_ = 0;
    end = 1;
    return true;
  }

  // Positions only grow, so all the updates of a run together pass each node at most once.
  HEDDLE_NOINLINE constexpr void update_frames() {
    const std::uint32_t target = index_.span_at(position).opening;
    while (this->frames.size() > run_frames_) {
      const tag_span open = index_.spans_[index_.number_of(this->frames.top().node)];
      if (open.opening < target && target < open.closing) {
        break;
      }
      child_ = open.opening;
      this->frames.pop();
    }
    while (child_ != target) {
      const std::uint32_t closing = index_.span_at(child_).closing;
      if (closing < target) {
        child_ = closing + 1;
        ++this->frames.top().next_slot;
      } else {
        const node parent = nodes[child_++];
        this->frames.emplace(parent, std::uint32_t{1}, child_list_of(host_, parent));
      }
    }
    located_ = position;
  }

  Host& host_;
  sweep_index<node>& index_;
  tag_set wanted_;
  node current_;
  action next_ = action::arrive;
  std::uint8_t single_tag_ = 0;
  bool runs_to_last_slot_ = false;
  // The position that the frames are right for, and where the top frame's current child opens.
  std::uint32_t located_ = 0;
  std::uint32_t child_ = 0;
  // How many frames there were when the run began.
  std::size_t run_frames_ = 0;
  std::size_t kept_frames_ = 0;
};

}  // namespace heddle::detail
