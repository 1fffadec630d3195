// What conditions say about variables, and the statements by which they end a loop.
#pragma once

#include <cstddef>

#include <heddle/analysis/detail/range_evaluator.hpp>
#include <heddle/core/small_stack.hpp>

namespace heddle::detail {

// A condition, with the value that it has when control goes on.
template <class Node>
struct assumption {
  Node condition{};
  bool holds = true;
};

constexpr binary_operator opposite(binary_operator comparison) {
  using enum binary_operator;
  switch (comparison) {
    case less:
      return greater_equal;
    case less_equal:
      return greater;
    case greater:
      return less_equal;
    case greater_equal:
      return less;
    default:
      return comparison == equal ? not_equal : equal;
  }
}

// The comparison with its operands swapped.
constexpr binary_operator mirrored(binary_operator comparison) {
  using enum binary_operator;
  switch (comparison) {
    case less:
      return greater;
    case less_equal:
      return greater_equal;
    case greater:
      return less;
    case greater_equal:
      return less_equal;
    default:
      return comparison;
  }
}

template <class Host, class Visit>
void visit_comparison(Host& host, assumption<node_of<Host>> known, Visit& visit) {
  const auto operation = operation_if<binary_operator>(host, known.condition);
  if (!operation || !is_comparison(*operation)) {
    return;
  }
  const binary_operator comparison = known.holds ? *operation : opposite(*operation);
  const node_of<Host> left = host.child(known.condition, 0);
  const node_of<Host> right = host.child(known.condition, 1);
  if (host.category(left) == category::reference) {
    visit(host.symbol_of(left), comparison, right);
  }
  if (host.category(right) == category::reference) {
    visit(host.symbol_of(right), mirrored(comparison), left);
  }
}

// Calls `visit(variable, comparison, bound)` for the first few comparisons that an assumption
// implies. They are right only for integers: the opposite of a comparison of floats may not hold.
template <class Host, class Visit>
void for_each_comparison(Host& host, assumption<node_of<Host>> whole, Visit visit) {
  constexpr int most_nodes = 16;
  small_stack<assumption<node_of<Host>>, 8> waiting;
  waiting.push(whole);
  for (int seen = 0; whole.condition && seen < most_nodes && !waiting.empty(); ++seen) {
    const auto [condition, holds] = waiting.pop();
    const category kind = host.category(condition);
    if (kind == (holds ? category::logical_and : category::logical_or)) {
      waiting.push({host.child(condition, 0), holds});
      waiting.push({host.child(condition, 1), holds});
    } else if (kind == category::unary) {
      waiting.push({host.child(condition, 0), !holds});
    } else if (kind == category::binary) {
      visit_comparison(host, {condition, holds}, visit);
    }
  }
}

template <class Host>
bool is_empty_statement(Host& host, node_of<Host> statement) {
  return !statement ||
         (host.category(statement) == category::block && host.child_count(statement) == 0);
}

// What a block starts or ends with, through any blocks in it. Null if that is nothing.
template <class Host>
node_of<Host> first_statement(Host& host, node_of<Host> statement) {
  while (is_a(host, statement, category::block)) {
    statement = host.child_count(statement) == 0 ? node_of<Host>{} : host.child(statement, 0);
  }
  return statement;
}

template <class Host>
node_of<Host> last_statement(Host& host, node_of<Host> statement) {
  while (is_a(host, statement, category::block)) {
    const std::size_t count = host.child_count(statement);
    statement = count == 0 ? node_of<Host>{} : host.child(statement, count - 1);
  }
  return statement;
}

// A `discard` does not count, since demote_to_helper lets control pass it.
template <class Host>
bool ends_in_jump(Host& host, node_of<Host> statement) {
  const node_of<Host> last = last_statement(host, statement);
  return is_a(host, last, category::return_) || is_a(host, last, category::break_) ||
         is_a(host, last, category::continue_);
}

// For a branch with one empty arm and one that `leaves`: what holds after it. Otherwise the
// condition is null.
template <class Host, class Leaves>
assumption<node_of<Host>> assumption_after(Host& host, node_of<Host> statement, Leaves leaves) {
  if (!is_a(host, statement, category::branch)) {
    return {};
  }
  const node_of<Host> then = host.child(statement, branch_slot::then);
  const node_of<Host> otherwise = host.child(statement, branch_slot::otherwise);
  const bool holds = is_empty_statement(host, then);
  if ((!holds && !is_empty_statement(host, otherwise)) || !leaves(holds ? otherwise : then)) {
    return {};
  }
  return {host.child(statement, branch_slot::condition), holds};
}

// The same for a branch such as `if (c) { break; }`, which does nothing but jump.
template <class Host>
assumption<node_of<Host>> exit_test(Host& host, node_of<Host> statement, category jump) {
  return assumption_after(host, statement, [&](node_of<Host> arm) {
    return is_a(host, first_statement(host, arm), jump);
  });
}

// The test that follows each pass of a do-while, or of a loop with `break if`.
template <class Host>
assumption<node_of<Host>> trailing_test(Host& host, node_of<Host> loop) {
  if (host.category(loop) == category::do_while) {
    return {host.child(loop, do_while_slot::condition), true};
  }
  const node_of<Host> last = last_statement(host, host.child(loop, loop_slot::update));
  if (!is_a(host, last, category::break_if)) {
    return {};
  }
  return {host.child(last, 0), false};
}

template <class Host>
std::size_t body_slot(Host& host, node_of<Host> loop) {
  return host.category(loop) == category::loop ? loop_slot::body : do_while_slot::body;
}

}  // namespace heddle::detail
