// The rule that keeps evaluation order: an operand that conflicts with a later one is evaluated
// first, by a statement of its own. What then stays in an expression can run in any order.
#pragma once

#include <cstddef>
#include <span>

#include <heddle/analysis/effects.hpp>
#include <heddle/transform/detail/hoisting.hpp>

namespace heddle::detail {

// What is known of a subexpression that has been separated.
template <class Host>
struct operand {
  node_of<Host> parent{};
  std::size_t slot = 0;
  statement_run statements{};  // To run before what stays in the slot.
  effects hoisted{};           // Of those statements.
  effects remaining{};         // Of what stays, apart from reading `place`.
  regions place{};             // What the slot designates, if it is a place.
  // The assignable temporary that is all the slot holds, which the parent may use for itself.
  symbol_of<Host> flag{};
  bool goes_first = false;

  // The parent wants the value.
  constexpr void read() { remaining.reads = remaining.reads | std::exchange(place, regions::none); }
  constexpr void mark_hoisted() { hoisted |= std::exchange(remaining, {}); }
  constexpr effects all() const { return hoisted | remaining; }
};

template <class Host>
constexpr bool stays_whole(Host& host, node_of<Host> item) {
  const category kind = host.category(item);
  return kind == category::opaque || (is_expression(kind) && host.is_constant(item)) ||
         is_decided(host, item);
}

// Whether an expression computes something, as opposed to naming a value or a place.
template <class Host>
constexpr bool is_operation(Host& host, node_of<Host> expression) {
  return is_computation(host.category(expression)) && !host.is_constant(expression) &&
         host.is_copyable(expression);
}

// Reports each operand of a subtree that is sure to conflict with a later one.
template <class Host>
class order_checker {
 public:
  constexpr order_checker(Host& host, diagnostics& messages)
      : analysis_(host), messages_(messages) {}

  constexpr step enter(any_node /*node*/, const cursor<Host>& at) {
    firsts_.push(operands_.size());
    return stays_whole(at.host(), at.node()) ? close(at) : step::descend;
  }

  constexpr void leave(any_node /*node*/, const cursor<Host>& at) { close(at); }

 private:
  constexpr step close(const cursor<Host>& at) {
    const category kind = at.host().category(at.node());
    const bool sequenced = !is_expression(kind) || sequences_operands(kind);
    const std::size_t first = firsts_.pop();
    effects total;
    for (const effects next : operands_.from(first)) {
      if (!sequenced && conflict(total.within(analysis_.unshared_regions()), next)) {
        messages_.error(at.location(), "the order of this expression's operands matters");
      }
      total |= next;
    }
    operands_.truncate(first);
    // An unknown operation may write any local, but not a temporary, and here the two look alike.
    const effects own = analysis_.of_operation(at.node());
    total |= own.writes == regions::all ? own.within(analysis_.beyond_locals()) : own;
    if (is_expression(kind) && !stays_a_place(at.host(), at.parent(), at.slot())) {
      total.reads = total.reads | analysis_.of_place(at.node());
    }
    operands_.push(total);
    if (!is_expression(kind)) {
      analysis_.forget_locals();
    }
    return step::skip;
  }

  effect_analysis<Host> analysis_;
  diagnostics& messages_;
  small_stack<effects> operands_;
  small_stack<std::size_t> firsts_;
};

}  // namespace heddle::detail
