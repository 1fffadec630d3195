// The uniformity rules for statements. Told of each branch, loop and jump in order, it keeps the
// vertex of the current control flow and the values of the variables.
//
// Invocations that diverge in a statement meet again after it only if none can jump out of it.
#pragma once

#include <cstddef>
#include <utility>

#include <heddle/analysis/behaviours.hpp>
#include <heddle/analysis/detail/dependency_graph.hpp>
#include <heddle/analysis/detail/reaching_values.hpp>
#include <heddle/core/small_stack.hpp>

namespace heddle::detail {

class control_flow {
 public:
  constexpr explicit control_flow(dependency_graph& graph) : graph_(graph), values_(graph) {}

  constexpr reaching_values& values() { return values_; }
  constexpr vertex_id current() const { return current_; }
  constexpr bool reachable() const { return reachable_; }

  constexpr void begin_function(vertex_id start) {
    values_.clear();
    frames_.clear();
    target_ = 0;
    loop_ = 0;
    current_ = start;
    reachable_ = true;
    has_outputs_ = false;
  }

  // From here on, the values of variables at each return matter.
  constexpr void watch_returns() {
    has_outputs_ = true;
    returned_ = values_.open_join();
  }

  // Only a `return` leaves a loop for a join outside the loop's own.
  constexpr void write(variable_id variable, vertex_id value) {
    if (has_outputs_) {
      values_.carry_to(returned_, variable);
    }
    values_.write(variable, value);
  }

  constexpr void end_function() {
    if (has_outputs_) {
      fall_into(returned_);
      values_.close_join(returned_);
    }
  }

  // The arms of an else-if chain share one join, so that a variable is merged once and not once an
  // arm. `chained` says that this branch is the whole `else` of the last.
  constexpr void begin_branch(vertex_id condition, site_id site, bool chained) {
    const std::size_t owner = chained ? frames_.top().owner : frames_.size();
    frame& own = push();
    own.owner = owner;
    if (!chained) {
      own.exit = values_.open_join();
    }
    narrow(condition, site);
    own.condition = current_;
    own.arm_opened = values_.open_region();
  }

  constexpr void begin_else() {
    frame& own = frames_.top();
    own.first_arm_ends = reachable_;
    own.ends = std::exchange(current_, own.condition);
    fall_into(frames_[own.owner].exit);
    values_.close_region();
    values_.go_back(own.arm_opened, own.arm_opened, false);
    reachable_ = true;
  }

  constexpr void end_branch() {
    frame& own = frames_.top();
    if (!own.else_has_arrived) {
      fall_into(frames_[own.owner].exit);
    }
    if (own.owner == frames_.size() - 1) {
      values_.close_join(own.exit);
    } else {
      frames_[frames_.size() - 2].else_has_arrived = true;
    }
    reachable_ = reachable_ || own.first_arm_ends;
    pop(own.ends);
  }

  constexpr void begin_switch(vertex_id selector, site_id site) {
    frame& own = push_target();
    narrow(selector, site);
    own.condition = current_;
    own.arm_opened = own.exit.opened;
    own.last_label = own.exit.opened;
    reachable_ = false;
  }

  constexpr void begin_case(bool falls_through) {
    frame& own = frames_.top();
    if (reachable_ && falls_through) {
      values_.go_back(own.exit.opened, own.last_label, true);
    } else {
      fall_into(own.exit);
      own.ends = graph_.merge(own.ends, std::exchange(current_, own.condition));
      values_.go_back(own.exit.opened, own.arm_opened, false);
      own.arm_opened = values_.now();
    }
    own.last_label = values_.now();
    reachable_ = true;
  }

  constexpr void end_switch(bool has_default) {
    if (!has_default) {
      begin_case(false);
    }
    fall_into(frames_.top().exit);
    pop_target(behaviour::break_, frames_.top().ends);
  }

  constexpr void begin_loop() {
    frame& own = push_target();
    own.outer_loop = std::exchange(loop_, frames_.size());
    current_ = graph_.add(current_);
    own.condition = current_;
    values_.begin_loop();
    own.next_iteration = values_.open_join();
  }

  // The test of a loop, or `break if`.
  constexpr void exit_if(vertex_id condition, site_id site) {
    narrow(condition, site);
    values_.arrive(frames_[loop_ - 1].exit);
    jumps_ = jumps_ | behaviour::break_;
  }

  constexpr void begin_update() {
    frame& own = frames_.top();
    if (own.next_iteration.reached) {
      fall_into(own.next_iteration);
      values_.close_join(own.next_iteration, true);
      reachable_ = true;
    } else {
      values_.close_region();
    }
  }

  constexpr void end_loop() {
    const frame& own = frames_.top();
    if (reachable_) {
      graph_.add_edge(own.condition, current_);
    }
    values_.end_loop(reachable_);
    loop_ = own.outer_loop;
    pop_target(behaviour::break_ | behaviour::continue_, {});
  }

  constexpr void jump(behaviour kind) {
    if (kind == behaviour::break_ && target_ != 0) {
      fall_into(frames_[target_ - 1].exit);
    } else if (kind == behaviour::continue_ && loop_ != 0) {
      fall_into(frames_[loop_ - 1].next_iteration);
    } else if (kind == behaviour::return_ && has_outputs_) {
      fall_into(returned_);
    }
    jumps_ = jumps_ | kind;
    reachable_ = false;
  }

 private:
  struct frame {
    vertex_id before{};
    behaviour jumps_before{};
    vertex_id condition{};  // The control flow at the start of an arm or an iteration.
    vertex_id ends{};       // The control flow at the ends of the earlier arms.
    reaching_values::join exit{};
    reaching_values::join next_iteration{};
    reaching_values::moment arm_opened = 0;
    reaching_values::moment last_label = 0;
    std::size_t owner = 0;  // The frame with this branch's join.
    std::size_t outer_target = 0;
    std::size_t outer_loop = 0;
    bool first_arm_ends = false;
    bool else_has_arrived = false;
  };

  // What follows runs only for some values of the condition.
  constexpr void narrow(vertex_id condition, site_id site) {
    current_ = condition ? graph_.add(condition, current_, site) : current_;
  }

  constexpr void fall_into(reaching_values::join& target) {
    if (reachable_) {
      values_.arrive(target);
    }
  }

  constexpr frame& push() {
    frames_.push({current_, std::exchange(jumps_, behaviour::none)});
    return frames_.top();
  }

  constexpr void pop(vertex_id other_ends) {
    const frame& own = frames_.top();
    current_ = jumps_ == behaviour::none ? own.before : graph_.merge(current_, other_ends);
    jumps_ = jumps_ | own.jumps_before;
    frames_.pop();
  }

  constexpr frame& push_target() {
    frame& own = push();
    own.outer_target = std::exchange(target_, frames_.size());
    own.exit = values_.open_join();
    return own;
  }

  constexpr void pop_target(behaviour absorbed, vertex_id other_ends) {
    const frame& own = frames_.top();
    values_.close_join(own.exit);
    reachable_ = own.exit.reached;
    target_ = own.outer_target;
    jumps_ = jumps_ - absorbed;
    pop(other_ends);
  }

  dependency_graph& graph_;
  reaching_values values_;
  vertex_id current_{};
  bool reachable_ = true;
  behaviour jumps_{};  // Those out of the innermost open statement.
  small_stack<frame, 16> frames_;
  // One more than the frames that `break` and `continue` go to.
  std::size_t target_ = 0;
  std::size_t loop_ = 0;
  bool has_outputs_ = false;
  reaching_values::join returned_{};
};

}  // namespace heddle::detail
