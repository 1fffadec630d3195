// Copies an expression, however deep it is.
#pragma once

#include <cstddef>

#include <heddle/core/small_stack.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/host/factories.hpp>

namespace heddle {

namespace detail {

template <class Host>
struct cloner {
  small_stack<node_of<Host>> copies;

  void leave(any_node /*node*/, const cursor<Host>& at) {
    const std::size_t first = copies.size() - at.host().child_count(at.node());
    const node_of<Host> copy = at.host().make_copy(at.node(), copies.from(first));
    copies.truncate(first);
    copies.push(copy);
  }
};

}  // namespace detail

// The copy is detached, and names the same symbols as the original.
template <makes_copies Host>
node_of<Host> clone(Host& host, node_of<Host> expression) {
  detail::cloner<Host> policy;
  walk(host, expression, policy);
  return policy.copies.top();
}

}  // namespace heddle
