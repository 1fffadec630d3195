// Visits a tree in order, without recursion, and calls a policy's hooks:
//
//   enter     before a node's children; may return heddle::step
//   between   before each slot but the first, even a null one; the cursor has `next_slot()`
//   leave     after a node's children
//
// Null children get no hooks. A walk allocates only where the tree is more than 32 levels deep.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <heddle/core/cursor.hpp>
#include <heddle/core/hook_check.hpp>
#include <heddle/core/hooks.hpp>
#include <heddle/core/tree.hpp>

namespace heddle {

// The cursor of `between`.
template <tree_tier Host>
class gap_cursor : public cursor<Host> {
 public:
  constexpr gap_cursor(const cursor<Host>& at, std::size_t next_slot)
      : cursor<Host>(at), next_slot_(next_slot) {}

  // The slot that is visited next.
  constexpr std::size_t next_slot() const { return next_slot_; }

 private:
  std::size_t next_slot_;
};

namespace detail {

// Runs the `enter` hook and, unless it skips or stops, finds the node's children.
template <class Host, class Policy, class Children>
[[gnu::always_inline]] constexpr step enter_node(Policy& policy, const cursor<Host>& at,
                                                 Children& children) {
  Host& host = at.host();
  step next = step::descend;
  if constexpr (requires { host.children(at.node(), any_node{}); } &&
                has_kind_hook<enter_phase, Policy, cursor<Host>>()) {
    host.visit(at.node(), [&](const auto& kind) __attribute__((always_inline)) {
      fire_on<enter_phase>(policy, kind, at, next);
      if (next == step::descend) {
        children = host.children(at.node(), kind);
      }
    });
  } else {
    next = fire<enter_phase>(policy, at);
    if (next == step::descend) {
      children = children_of(host, at.node());
    }
  }
  return next;
}

// Visits `node`, which is in `slot` of `parent`. `path` holds the frames above that parent.
template <class Host, class Policy>
constexpr bool traverse(Host& host, path<Host>& path, node_of<Host> node, node_of<Host> parent,
                        std::size_t slot, Policy& policy) {
  const std::size_t base = path.size();
  std::size_t depth = base;
  // The innermost frame stays out of the stack, where the compiler can keep it in registers.
  frame<Host> top{parent, static_cast<std::uint32_t>(slot + 1), {}};
  const auto at = [&](node_of<Host> child) {
    return cursor<Host>(host, path, child, top.node, top.next_slot - 1, depth);
  };
  while (true) {
    decltype(top.children) children{};
    const step next = node ? enter_node(policy, at(node), children) : step::skip;
    if (next == step::stop) {
      return false;
    }
    if (next == step::descend) {
      if (children.size() != 0) {
        path.emplace(top.node, top.next_slot, top.children);
        top = {node, 0, children};
        ++depth;
      } else if (fire<leave_phase>(policy, at(node)) == step::stop) {
        return false;
      }
    }
    while (top.next_slot >= top.children.size()) {
      if (depth == base) {
        return true;
      }
      const node_of<Host> finished = top.node;
      top = path.pop();
      --depth;
      if (fire<leave_phase>(policy, at(finished)) == step::stop) {
        return false;
      }
    }
    if constexpr (has_hook<between_phase, Policy>()) {
      const frame<Host>& above = path.top();
      const cursor<Host> owner(host, path, top.node, above.node, above.next_slot - 1, depth - 1);
      if (top.next_slot != 0 &&
          fire<between_phase>(policy, gap_cursor<Host>(owner, top.next_slot)) == step::stop) {
        return false;
      }
    }
    node = top.children[top.next_slot++];
  }
}

template <class Policy, class Host>
constexpr void check_walk_hooks() {
  static_assert(has_hook<enter_phase, Policy>() || has_hook<between_phase, Policy>() ||
                    has_hook<leave_phase, Policy>() || has_hook<rewrite_phase, Policy>(),
                "heddle: this policy has no hook: name one enter, between or leave");
  static_assert(!has_hook<rewrite_phase, Policy>(),
                "heddle: a hook can never match: walk does not call rewrite; use rebuild");
  check_hooks<enter_phase, Policy, cursor<Host>>();
  check_hooks<between_phase, Policy, gap_cursor<Host>>();
  check_hooks<leave_phase, Policy, cursor<Host>>();
}

}  // namespace detail

// Walks the subtree at `root`. Returns false if a hook stopped it.
template <tree_tier Host, hook_policy Policy>
constexpr bool walk(Host& host, node_of<Host> root, Policy&& policy) {
  using policy_type = std::remove_reference_t<Policy>;
  detail::check_walk_hooks<policy_type, Host>();
  if constexpr (detail::fused_policy<policy_type>) {
    policy.wake_all();
  }
  detail::path<Host> path;
  return detail::traverse(host, path, root, node_of<Host>{}, 0, policy);
}

template <tree_tier Host, hook_policy Policy>
constexpr bool walk(Host& host, Policy&& policy) {
  return walk(host, host.root(), policy);
}

namespace detail {

template <class Function>
struct on_enter {
  Function& function;

  template <class Cursor>
  constexpr auto enter(any_node /*node*/, const Cursor& at) -> decltype(function(at.node())) {
    return function(at.node());
  }
};

}  // namespace detail

// Calls `function(node)` on each node of a subtree, parents first. It may return heddle::step.
template <tree_tier Host, std::invocable<node_of<Host>> Function>
constexpr bool for_each_node(Host& host, node_of<Host> root, Function function) {
  detail::on_enter<Function> policy{function};
  detail::path<Host> path;
  return detail::traverse(host, path, root, node_of<Host>{}, 0, policy);
}

}  // namespace heddle
