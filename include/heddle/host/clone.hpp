// Copies a statement or an expression, however deep it is.
#pragma once

#include <cstddef>

#include <heddle/core/small_stack.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/host/factories.hpp>

namespace heddle {

namespace detail {

// Calls `finish(copy)` on each new node, children first.
template <class Host, class Finish>
struct cloner {
  Finish finish;
  small_stack<node_of<Host>> copies{};

  constexpr void between(any_node /*node*/, const gap_cursor<Host>& at) {
    keep_null(at.child(at.next_slot() - 1));
  }

  constexpr void leave(any_node /*node*/, const cursor<Host>& at) {
    const std::size_t count = at.host().child_count(at.node());
    if (count != 0) {
      keep_null(at.child(count - 1));
    }
    const std::size_t first = copies.size() - count;
    const node_of<Host> copy = at.host().make_copy(at.node(), copies.from(first));
    finish(copy);
    copies.truncate(first);
    copies.push(copy);
  }

  constexpr void keep_null(node_of<Host> child) {
    if (!child) {
      copies.push(child);
    }
  }
};

template <class Host, class Finish>
constexpr node_of<Host> clone_with(Host& host, node_of<Host> original, Finish finish) {
  cloner<Host, Finish> policy{finish};
  walk(host, original, policy);
  return policy.copies.top();
}

}  // namespace detail

// The copy is detached, and names the same symbols as the original.
template <makes_copies Host>
constexpr node_of<Host> clone(Host& host, node_of<Host> original) {
  return detail::clone_with(host, original, [](node_of<Host> /*copy*/) {});
}

}  // namespace heddle
