// Follows the bounds of a function's integer variables through its statements, in one walk.
//
// A bound comes from a write or from a condition, and holds while three things are true: its region
// is open, the walk has passed no later write of the variable, and no loop that has been entered
// since has such a write still to come. So paths are never merged, and loops are never iterated.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <heddle/analysis/detail/conditions.hpp>
#include <heddle/analysis/detail/control_regions.hpp>
#include <heddle/analysis/detail/write_survey.hpp>
#include <heddle/core/handle.hpp>

namespace heddle::detail {

// A policy for walk.
template <class Host>
class range_flow {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  explicit range_flow(Host& host) : host_(host), survey_(host) {}

  bool has_analysed(node function) const { return is_analysed_.get(host_.symbol_of(function)); }

  void analyse(node function) {
    is_analysed_[host_.symbol_of(function)] = true;
    writes_passed_ = 0;
    loops_entered_ = 0;
    if (survey_.survey(function)) {
      walk(host_, function, *this);
    }
  }

  interval of_reference(node reference) const { return bounds_[read_.get(reference)].range; }
  bool ends(node loop) const { return ends_.get(loop); }

  void enter(is<category::reference> /*node*/, const cursor<Host>& at) {
    if (const bound_id known = current(host_.symbol_of(at.node()))) {
      read_[at.node()] = known;
    }
  }

  void leave(is<category::declaration> /*node*/, const cursor<Host>& at) { write(at.node()); }
  void leave(is<category::assignment> /*node*/, const cursor<Host>& at) { write(at.node()); }
  void leave(is<category::increment> /*node*/, const cursor<Host>& at) { write(at.node()); }

  void leave(is<category::compound_assignment> /*node*/, const cursor<Host>& at) {
    write(at.node());
  }

  void between(is<category::branch> /*node*/, const gap_cursor<Host>& at) {
    const bool is_then = at.next_slot() == branch_slot::then;
    is_then ? regions_.open() : regions_.renew();
    if (at.child(at.next_slot())) {
      assume({at.child(branch_slot::condition), is_then});
    }
  }

  void leave(is<category::branch> /*node*/, const cursor<Host>& at) {
    regions_.close();
    assume(assumption_after(host_, at.node(), [&](node arm) { return ends_in_jump(host_, arm); }));
  }

  void enter(is<category::switch_> /*node*/) { regions_.open(); }
  void enter(is<category::case_clause> /*node*/) { regions_.renew(); }
  void leave(is<category::switch_> /*node*/) { regions_.close(); }

  void between(is<category::loop> /*node*/, const gap_cursor<Host>& at) {
    if (at.next_slot() == loop_slot::condition) {
      enter_loop(at.node());
    } else if (at.next_slot() == loop_slot::body) {
      regions_.close();
      assume({at.child(loop_slot::condition), true});
      regions_.open();
    } else {
      leave_body();
    }
  }

  void enter(is<category::do_while> /*node*/, const cursor<Host>& at) { enter_loop(at.node()); }
  void between(is<category::do_while> /*node*/) { leave_body(); }
  void leave(is<category::loop> /*node*/) { leave_loop(); }
  void leave(is<category::do_while> /*node*/) { leave_loop(); }

 private:
  using bound_id = handle<struct bound_tag>;

  struct bound {
    interval range{};
    control_regions::region region{};
    std::uint32_t loop_depth = 0;
    bound_id outer{};  // What holds again once the region closes.
  };

  struct open_loop {
    std::uint32_t end = 0;
    symbol counter{};
    interval before_step{};
  };

  bound_id current(symbol variable) {
    bound_id known = latest_.get(variable);
    if (!known) [[likely]] {
      return {};
    }
    while (known && !regions_.is_open(bounds_[known].region)) {
      known = bounds_[known].outer;
    }
    latest_[variable] = known;
    const std::size_t depth = bounds_[known].loop_depth;
    return depth < loops_.size() && survey_.next_write(variable) < loops_[depth].end ? bound_id{}
                                                                                     : known;
  }

  interval whole_range(symbol variable) const {
    return values_of(host_.describe_type(host_.symbol_type(variable)).scalar);
  }

  interval range_of(symbol variable) {
    const bound_id known = current(variable);
    return known ? bounds_[known].range : whole_range(variable);
  }

  interval evaluate(node expression) {
    const auto variable = [this](node named) {
      return bounds_[current(host_.symbol_of(named))].range;
    };
    return range_evaluator(host_, variable).of(expression);
  }

  void establish(symbol variable, interval range) {
    const interval whole = whole_range(variable);
    if (whole.contains(range) && whole != range) {
      const auto depth = static_cast<std::uint32_t>(loops_.size());
      const bound_id added = bounds_.add({range, regions_.current(), depth, latest_.get(variable)});
      latest_[variable] = added;
    }
  }

  void assume(assumption<node> known) {
    for_each_comparison(host_, known, [&](symbol variable, binary_operator comparison, node other) {
      if (survey_.is_tracked(variable)) {
        establish(variable, narrowed(range_of(variable), comparison, evaluate(other)));
      }
    });
  }

  // The right operand of a compound assignment or an increment.
  interval operand_of(node update) {
    return host_.category(update) == category::increment ? interval{1, 1}
                                                         : evaluate(host_.child(update, 1));
  }

  interval written_by(node statement, symbol variable) {
    const category kind = host_.category(statement);
    if (kind == category::declaration || kind == category::assignment) {
      const node value = host_.child(statement, kind == category::declaration ? 0 : 1);
      return value ? evaluate(value) : interval{};
    }
    const auto operation = operation_if<binary_operator>(host_, statement);
    return operation ? combine(*operation, range_of(variable), operand_of(statement)) : interval{};
  }

  void write(node statement) {
    if (writes_passed_ == survey_.writes().size() ||
        survey_.writes()[writes_passed_].statement != statement) {
      return;
    }
    const auto& done = survey_.writes()[writes_passed_++];
    const interval value =
        survey_.escapes(done.variable) ? interval{} : written_by(statement, done.variable);
    survey_.pass(done);
    latest_[done.variable] = {};
    establish(done.variable, value);
  }

  // What a write adds to its variable.
  interval step_of(node update, symbol variable) {
    const auto is_variable = [&](node item) {
      return host_.category(item) == category::reference && host_.symbol_of(item) == variable;
    };
    const bool is_spelled_out = host_.category(update) == category::assignment;
    const node sum = is_spelled_out ? host_.child(update, 1) : update;
    if (is_spelled_out &&
        (host_.category(sum) != category::binary || !is_variable(host_.child(sum, 0)))) {
      return {};
    }
    const auto operation = operation_if<binary_operator>(host_, sum);
    const bool is_sum = operation == binary_operator::add || operation == binary_operator::subtract;
    return is_sum ? combine(*operation, {0, 0}, operand_of(sum)) : interval{};
  }

  // The step of a variable that a loop writes once on each pass, and nowhere else.
  interval step_in(node loop, symbol variable) {
    const std::uint32_t number = survey_.next_write(variable);
    if (number >= loops_.top().end || !survey_.is_tracked(variable)) {
      return {};
    }
    const auto& only = survey_.writes()[number];
    const bool is_step = only.next >= loops_.top().end && only.on_each_pass_of == loop;
    return is_step ? step_of(only.statement, variable) : interval{};
  }

  // A loop ends if a variable moves towards its bound on each pass, and cannot wrap before it gets
  // there. It then stays between its start and that bound.
  void count(node loop, assumption<node> test, bool tests_first) {
    for_each_comparison(host_, test, [&](symbol variable, binary_operator comparison, node other) {
      // The bounds of one counter may not hold where the step or the test of another reads it.
      const interval step = loops_.top().counter ? interval{} : step_in(loop, variable);
      if (step.contains(0)) {
        return;
      }
      const interval whole = whole_range(variable);
      const interval passing = narrowed(whole, comparison, evaluate(other));
      const auto stays_in_type = [&](interval from) {
        return step.low > 0 ? from.high + step.high <= whole.high
                            : from.low + step.low >= whole.low;
      };
      if (!stays_in_type(passing)) {
        return;
      }
      const open_loop own = loops_.pop();
      const interval start = range_of(variable);
      loops_.push(own);
      if (tests_first || stays_in_type(start)) {
        ends_[loop] = true;
        bound_counter(variable, start, passing, step, tests_first);
      }
    });
  }

  // `passing` is the values that the test lets through.
  void bound_counter(symbol variable, interval start, interval passing, interval step,
                     bool tests_first) {
    const interval reached = tests_first ? combine(binary_operator::add, passing, step) : passing;
    const interval at_top = step.low > 0 ? interval{start.low, std::max(start.high, reached.high)}
                                         : interval{std::min(start.low, reached.low), start.high};
    establish(variable, at_top);
    loops_.top().counter = variable;
    loops_.top().before_step =
        tests_first ? narrowed(at_top, binary_operator::equal, passing) : at_top;
  }

  bool is_never(assumption<node> test) const {
    return constant_truth(host_, test.condition) == !test.holds;
  }

  void enter_loop(node loop) {
    const auto facts = survey_.loops()[loops_entered_++];
    const node body = host_.child(loop, body_slot(host_, loop));
    const assumption<node> trailing = trailing_test(host_, loop);
    regions_.open();
    loops_.push({facts.end});
    if (host_.category(loop) == category::loop) {
      count(loop, {host_.child(loop, loop_slot::condition), true}, true);
    }
    count(loop, exit_test(host_, first_statement(host_, body), category::break_), true);
    count(loop, trailing, false);
    if (is_never(trailing) || (!facts.has_continue && ends_in_jump(host_, body))) {
      ends_[loop] = true;
    }
    regions_.open();
  }

  // A `continue` may have skipped any of the body, except the test that it starts with.
  void leave_body() {
    regions_.renew();
    const open_loop own = loops_.top();
    if (own.counter && survey_.next_write(own.counter) < own.end) {
      establish(own.counter, own.before_step);
    }
  }

  void leave_loop() {
    regions_.close();
    regions_.close();
    loops_.pop();
  }

  Host& host_;
  write_survey<Host> survey_;
  std::size_t writes_passed_ = 0;
  std::size_t loops_entered_ = 0;
  control_regions regions_;
  small_stack<open_loop, 8> loops_;
  arena<bound_id, bound> bounds_{scratch_of(host_)};
  side_table<symbol, bound_id> latest_{scratch_of(host_)};
  side_table<node, bound_id> read_{scratch_of(host_)};
  side_table<node, bool> ends_{scratch_of(host_)};
  side_table<symbol, bool> is_analysed_{scratch_of(host_)};
};

}  // namespace heddle::detail
