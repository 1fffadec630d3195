// The vertex that each local variable holds, as the analysis moves through a function.
//
// Variables are kept in the order in which they last changed, so a branch, a loop or an exit costs
// only as much as the variables written since the last one, however many there are in all.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include <heddle/analysis/detail/dependency_graph.hpp>
#include <heddle/core/handle.hpp>
#include <heddle/core/small_stack.hpp>

namespace heddle::detail {

using variable_id = handle<struct variable_tag>;

class reaching_values {
 public:
  using moment = std::uint32_t;
  using arrival_id = handle<struct arrival_tag>;

  // A point that several paths lead to, such as the end of a loop.
  struct join {
    moment opened = 0;
    moment last_arrival = 0;
    bool reached = false;
    arrival_id values{};  // Newest first.
  };

  constexpr explicit reaching_values(dependency_graph& graph) : graph_(&graph) {}

  constexpr void clear() {
    now_ = 0;
    variables_.clear();
    variables_[{}] = {};
    history_.clear();
    arrivals_.clear();
    loops_.clear();
    regions_.clear();
    regions_.push(0);
  }

  // A variable with no declaration is there from the start of the function.
  constexpr variable_id add_undeclared() { return variables_.add({}); }

  constexpr variable_id declare(vertex_id value) {
    const variable_id variable = variables_.add({.declared = ++now_});
    set(variable, value);
    return variable;
  }

  constexpr vertex_id read(variable_id variable) {
    if (!loops_.empty() && latest(variable).time < loops_.top().opened) {
      carry_into_loops(variable);
    }
    return latest(variable).value;
  }

  constexpr void write(variable_id variable, vertex_id value) {
    read(variable);
    set(variable, value);
  }

  constexpr moment now() const { return now_; }

  constexpr bool has_changed_since(variable_id variable, moment time) const {
    return variables_[variable].changed > time;
  }

  // The values at the start of a region can be gone back to until it is closed. Regions nest.
  constexpr moment open_region() {
    regions_.push(++now_);
    return now_;
  }

  constexpr void close_region() { regions_.pop(); }

  // Gives the variables that changed after `since` the values that they had at the start of a
  // region, instead of their own or as well.
  constexpr void go_back(moment start, moment since, bool keep_own) {
    for (const variable_id variable : changed_since(since)) {
      const vertex_id old = value_at(variable, start);
      set(variable, keep_own ? graph_->merge(old, latest(variable).value) : old);
    }
  }

  constexpr join open_join() {
    const moment opened = open_region();
    return {opened, opened};
  }

  // Notes that control can go from here to the join.
  constexpr void arrive(join& target) {
    for (const variable_id variable : changed_since(target.last_arrival)) {
      target.values =
          arrivals_.add({variable, latest(variable).value, target.values, target.reached});
    }
    target.last_arrival = now_;
    target.reached = true;
  }

  // Call before each write, if control can leave for `target` from inside a loop. An arrival that
  // came before the write, in a loop that is still open, may see it from an earlier iteration.
  constexpr void carry_to(join& target, variable_id variable) {
    const bool arrived_in_loop = !loops_.empty() && loops_[0].opened < target.last_arrival;
    if (arrived_in_loop && variables_[variable].changed <= target.last_arrival) {
      read(variable);
      target.values =
          arrivals_.add({variable, value_at(variable, target.last_arrival), target.values, true});
    }
  }

  // Moves to the join. Variables declared since it opened end there, unless `keep_declared`.
  constexpr void close_join(const join& target, bool keep_declared = false) {
    close_region();
    for (arrival_id at = target.values; at; at = arrivals_[at].earlier) {
      const arrival& item = arrivals_[at];
      state& own = variables_[item.variable];
      if (std::exchange(own.joining, target.opened) != target.opened) {
        own.joined = {};
      }
      own.joined = graph_->merge(own.joined, item.value);
      own.arrived_unchanged = item.follows_another;
    }
    for (const variable_id variable : changed_since(target.opened)) {
      const state& own = variables_[variable];
      if (own.declared > target.opened && !keep_declared) {
        unlink(variable);
        continue;
      }
      const bool arrived = own.joining == target.opened;
      const vertex_id old =
          !arrived || own.arrived_unchanged ? value_at(variable, target.opened) : vertex_id{};
      set(variable, graph_->merge(old, arrived ? own.joined : vertex_id{}));
    }
  }

  // The join of a loop's exits must be the region opened last.
  constexpr void begin_loop() { loops_.push({regions_.top(), {}}); }

  // Call before closing that join.
  constexpr void end_loop(bool repeats) {
    const loop& ended = loops_.top();
    for (arrival_id at = ended.carried; at; at = arrivals_[at].earlier) {
      const arrival& item = arrivals_[at];
      state& own = variables_[item.variable];
      if (own.changed < ended.opened) {
        own.latest = history_[own.latest].earlier;
      } else if (repeats) {
        graph_->add_edge(item.value, latest(item.variable).value);
      }
    }
    loops_.pop();
  }

 private:
  using entry_id = handle<struct entry_tag>;

  struct entry {
    vertex_id value{};
    moment time = 0;
    entry_id earlier{};
  };

  // The null variable heads the list, whose first item changed last.
  struct state {
    moment declared = 0;
    moment changed = 0;  // 0 while it is not in the list.
    entry_id latest{};
    variable_id previous{};
    variable_id next{};
    moment joining = 0;  // The join that the next two fields are about.
    vertex_id joined{};
    bool arrived_unchanged = false;
  };

  struct arrival {
    variable_id variable{};
    vertex_id value{};
    arrival_id earlier{};
    bool follows_another = false;
  };

  struct loop {
    moment opened;
    arrival_id carried;  // The value of each variable at the top of an iteration.
  };

  constexpr const entry& latest(variable_id variable) const {
    return history_[variables_[variable].latest];
  }

  constexpr entry_id entry_at(variable_id variable, moment time) const {
    entry_id at = variables_[variable].latest;
    while (history_[at].time > time) {
      at = history_[at].earlier;
    }
    return at;
  }

  constexpr vertex_id value_at(variable_id variable, moment time) const {
    return history_[entry_at(variable, time)].value;
  }

  constexpr void unlink(variable_id variable) {
    state& own = variables_[variable];
    if (std::exchange(own.changed, 0) != 0) {
      variables_[own.previous].next = own.next;
      variables_[own.next].previous = own.previous;
    }
  }

  constexpr void set(variable_id variable, vertex_id value) {
    const entry_id kept = entry_at(variable, regions_.top());
    unlink(variable);
    state& own = variables_[variable];
    own.changed = ++now_;
    own.latest = history_.add({value, now_, kept});
    own.previous = {};
    own.next = std::exchange(variables_[{}].next, variable);
    variables_[own.next].previous = variable;
  }

  // A later iteration may have written it, so it gets a vertex that the end of the loop completes.
  constexpr void carry_into_loops(variable_id variable) {
    std::size_t first = loops_.size();
    while (first != 0 && latest(variable).time < loops_[first - 1].opened) {
      --first;
    }
    for (; first < loops_.size(); ++first) {
      loop& around = loops_[first];
      const vertex_id at_top = graph_->add(latest(variable).value);
      variables_[variable].latest =
          history_.add({at_top, around.opened, variables_[variable].latest});
      around.carried = arrivals_.add({variable, at_top, around.carried});
    }
  }

  constexpr std::span<const variable_id> changed_since(moment time) {
    listed_.clear();
    for (variable_id at = variables_[{}].next; variables_[at].changed > time;
         at = variables_[at].next) {
      listed_.push(at);
    }
    return listed_.from(0);
  }

  dependency_graph* graph_;
  moment now_ = 0;
  arena<variable_id, state> variables_;
  arena<entry_id, entry> history_;
  arena<arrival_id, arrival> arrivals_;
  small_stack<moment> regions_;
  small_stack<loop, 8> loops_;
  small_stack<variable_id> listed_;
};

}  // namespace heddle::detail
