// Makes every loop finite. Metal, like C++, may assume that a loop ends, and on that ground remove
// the guards in and after one that does not.
//
//   while busy() { ... }   =>   var passes = 4294967295u;  var rounds = 4294967295u;
//                               while busy() { if passes == 0u && rounds == 0u { break; }
//                                              rounds -= select(0u, 1u, passes == 0u);
//                                              passes -= 1u;  ... }
//
// A loop that value_ranges proves to end is left alone. One that has no `break` and no test returns
// zero from its function, so that no code becomes reachable.
//
// Needs nothing before it, and establishes finite_loops. Costs a rebuild of the loops.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include <heddle/transform/detail/loop_exits.hpp>
#include <heddle/transform/guard_properties.hpp>

namespace heddle {

namespace detail {

// Counts down from a limit in one word, or in two: neither WGSL nor core GLSL has 64-bit integers.
template <class Host>
class countdown {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  countdown(const edit_cursor<Host>& at, std::uint64_t limit) : build_(at.host()) {
    const auto declare = [&](std::string_view stem, std::uint64_t value) {
      const symbol word = build_.variable(stem, build_.numeric_type(counting_scalar<Host>));
      at.insert_before(build_.declare(word, make_count(build_, value)));
      return word;
    };
    low_ = declare("passes", limit % base);
    if (limit >= base) {
      high_ = declare("rounds", std::min(limit / base, base - 1));
    }
  }

  node is_spent() const {
    const node first = is_zero(low_);
    return high_ ? build_.logical_and(first, is_zero(high_)) : first;
  }

  void append_step(small_stack<node, 4>& statements) const {
    node step = make_count(build_, 1);
    if (high_) {
      statements.push(subtract(high_, if_low_is_zero(1, 0)));
      if constexpr (counting_scalar<Host> != scalar_kind::u32) {
        step = if_low_is_zero(1 - static_cast<double>(base), 1);
      }
    }
    statements.push(subtract(low_, step));
  }

 private:
  static constexpr auto base =
      static_cast<std::uint64_t>(values_of(counting_scalar<Host>).high) + 1;

  node is_zero(symbol word) const {
    const node value = build_.reference(word);
    return build_.binary(op<binary_operator::equal>, value, make_count(build_, 0));
  }

  node if_low_is_zero(double then, double otherwise) const {
    const type_of<Host> word = build_.numeric_type(counting_scalar<Host>);
    const node test = is_zero(low_);
    const node first = build_.literal(word, then);
    return build_.select(test, first, build_.literal(word, otherwise));
  }

  node subtract(symbol word, node amount) const {
    if constexpr (makes<Host, category::compound_assignment>) {
      return build_.statement(build_.template make<category::compound_assignment>(
          {.type = build_.host().symbol_type(word), .operation = binary_operator::subtract},
          {build_.reference(word), amount}));
    } else {
      const node rest =
          build_.binary(op<binary_operator::subtract>, build_.reference(word), amount);
      return build_.assign(build_.reference(word), rest);
    }
  }

  builder<Host> build_;
  symbol low_{};
  symbol high_{};
};

template <class Host>
class loop_bounder {
 public:
  using node = node_of<Host>;

  loop_bounder(Host& host, value_ranges<Host>& ranges, std::uint64_t limit, bool keeps_uniformity)
      : host_(host),
        build_(host),
        overwrites_(host),
        ranges_(ranges),
        limit_(std::max<std::uint64_t>(limit, 1)) {
    if (!keeps_uniformity) {
      needs_uniformity_ = false;
    }
  }

  void rewrite(is<category::loop> /*node*/, const edit_cursor<Host>& at) { bound(at); }
  void rewrite(is<category::do_while> /*node*/, const edit_cursor<Host>& at) { bound(at); }

  // Control can now pass a `while (true)` that the function's author knew it never would.
  void rewrite(is<category::function> /*node*/, const edit_cursor<Host>& at) {
    if (std::exchange(has_new_exit_, false) && lacks_last_return(host_, at.node()) &&
        can_complete(at.node())) {
      build_.append(at.child(0), {make_zero_return(build_, at.node())});
    }
  }

 private:
  // No bound changes the behaviour of a statement, so one analysis serves the whole pass.
  bool can_complete(node statement) {
    if (!behaviours_) {
      behaviours_.emplace(host_);
    }
    return has(behaviours_->of(statement), behaviour::next);
  }

  void bound(const edit_cursor<Host>& at) {
    if (ranges_.ends(at.node(), at.function())) [[likely]] {
      return;
    }
    has_new_exit_ = true;
    const countdown<Host> counter(at, limit_);
    const bool tests_first =
        host_.category(at.node()) == category::loop && at.child(loop_slot::condition);
    small_stack<node, 4> statements;
    std::size_t slot = 0;
    if (tests_first) {
      statements.push(build_.branch(counter.is_spent(), build_.block({build_.break_()})));
    } else if (trailing_test(host_, at.node()).condition) {
      extend_trailing_test(at.node(), counter.is_spent());
    } else {
      slot = add_exit(at, counter.is_spent(), statements);
    }
    counter.append_step(statements);
    host_.splice(body_as_block(host_, at.node()), slot, 0, statements.from(0));
  }

  void extend_trailing_test(node loop, node is_spent) const {
    if (host_.category(loop) == category::do_while) {
      const node goes_on = host_.take(loop, do_while_slot::condition);
      host_.put(loop, do_while_slot::condition,
                build_.logical_and(goes_on, build_.logical_not(is_spent)));
    } else {
      const node test = last_statement(host_, host_.child(loop, loop_slot::update));
      host_.put(test, 0, build_.logical_or(host_.take(test, 0), is_spent));
    }
  }

  // For a loop with no test. Returns the slot of the body where the statements belong.
  std::size_t add_exit(const edit_cursor<Host>& at, node is_spent,
                       small_stack<node, 4>& statements) {
    const category jump = can_complete(at.node()) ? category::break_ : category::return_;
    const node body = body_as_block(host_, at.node());
    const std::optional<std::size_t> slot = slot_after_exit(host_, body, jump);
    std::vector<node> exit;
    if (!slot && is_uniformity_at_stake()) {
      exit = overwrites_.resets_for(body, jump);
    }
    exit.push_back(jump == category::break_ ? build_.break_()
                                            : make_zero_return(build_, at.function()));
    statements.push(build_.branch(is_spent, build_.block(exit)));
    return slot.value_or(0);
  }

  bool is_uniformity_at_stake() {
    if (!needs_uniformity_) {
      needs_uniformity_ = needs_uniformity(host_);
    }
    return *needs_uniformity_;
  }

  Host& host_;
  builder<Host> build_;
  overwrite_finder<Host> overwrites_;
  value_ranges<Host>& ranges_;
  std::uint64_t limit_;
  std::optional<bool> needs_uniformity_;
  std::optional<behaviours<Host>> behaviours_;
  bool has_new_exit_ = false;
};

}  // namespace detail

struct bound_loops {
  static constexpr std::string_view name = "bound-loops";
  static constexpr auto establishes = properties<finite_loops>;
  static constexpr auto preserves =
      properties<defined_arithmetic, indices_in_range, initialised_variables>;
  static constexpr auto invalidates = properties<final_names>;

  // How many whole passes a loop may make each time that it starts, and at least 1. No shader lives
  // to reach the default. A limit that fits in one word makes a shorter guard.
  std::uint64_t limit = std::numeric_limits<std::uint64_t>::max();
  // Off for a target that has no uniformity analysis, which spares a rare loop some statements.
  bool keeps_uniformity = true;

  template <guarding_host Host>
  void run(Host& host, diagnostics& messages, value_ranges<Host>& ranges) const {
    rebuild(host, host.root(), detail::loop_bounder<Host>(host, ranges, limit, keeps_uniformity),
            messages);
  }

  template <guarding_host Host>
  void run(Host& host, diagnostics& messages) const {
    value_ranges<Host> ranges(host);
    run(host, messages, ranges);
  }
};

}  // namespace heddle
