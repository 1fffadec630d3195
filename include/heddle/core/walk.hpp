// Visits a tree in order, to any depth, and calls a policy's hooks:
//
//   enter     before a node's children; may return heddle::step
//   between   before each slot but the first, even a null one; the cursor has `next_slot()`
//   leave     after a node's children
//
// Null children get no hooks. A walk allocates only where the tree is more than 31 levels deep.
// `enter` may edit what is below its node. Any other edit needs a rebuild.
//
// Nodes that no hook matches cost little or nothing on some hosts: see sweep_index.hpp and
// pruning.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <heddle/core/config.hpp>
#include <heddle/core/cursor.hpp>
#include <heddle/core/hook_check.hpp>
#include <heddle/core/hooks.hpp>
#include <heddle/core/pruning.hpp>
#include <heddle/core/selection.hpp>
#include <heddle/core/sweep.hpp>
#include <heddle/core/tree.hpp>

namespace heddle {

namespace detail {

// Runs the `enter` hook and, unless it skips or stops, finds the node's children.
template <class Policy, class Cursor, class Children>
HEDDLE_INLINE constexpr step enter_node(Policy& policy, const Cursor& at, Children& children) {
  step next = step::descend;
  const auto enter_as = [&](const auto& kind) HEDDLE_INLINE_LAMBDA {
    fire_on<enter_phase>(policy, kind, at, next);
    if (next == step::descend) {
      children = child_list_of(at.host(), at.node(), kind);
    }
  };
  with_kind<enter_phase, Policy>(at, enter_as);
  return next;
}

// Where a traversal starts that runs inside a hook of another.
template <class Host>
struct origin {
  const path<Host>* outer = nullptr;
  node_of<Host> parent{};
  std::size_t slot = 0;
  std::size_t depth = 0;
};

template <auto Wanted = every_kind{}, class Host, class Policy>
constexpr bool traverse(Host& host, node_of<Host> node, Policy& policy, origin<Host> start = {}) {
  path<Host> path(start.outer, start.depth);
  path.frames.emplace(start.parent, static_cast<std::uint32_t>(start.slot + 1), child_list<Host>{});
  frame<Host>* top = path.frames.begin();
  while (true) {
    child_list<Host> children{};
    const step next = is_worth_entering<Wanted>(host, node)
                          ? enter_node(policy, cursor<Host>(host, node, path, *top), children)
                          : step::skip;
    if (next == step::stop) {
      return false;
    }
    if (children.size() != 0) {
      top = path.frames.emplace_above(top, node, std::uint32_t{1}, children);
      node = child_in(host, children, 0);
      continue;
    }
    // One call of `leave` serves both a leaf and the ancestors that end with it.
    for (bool leaving = next == step::descend;; leaving = true) {
      if (leaving &&
          fire<leave_phase>(policy, cursor<Host>(host, node, path, *top)) == step::stop) {
        return false;
      }
      if (top->next_slot < top->children.size()) {
        break;
      }
      if (top == path.frames.begin()) {
        return true;
      }
      node = top->node;
      --top;
    }
    if constexpr (has_hook<between_phase, Policy>()) {
      const cursor<Host> owner(host, top->node, path, top[-1]);
      if (fire<between_phase>(policy, gap_cursor<Host>(owner, top->next_slot)) == step::stop) {
        return false;
      }
    }
    node = child_in(host, top->children, top->next_slot++);
  }
}

// The walk of a policy that has only `enter` hooks and never asks where it is. It forgets a node
// on taking its last child, which spares the branch that is hardest to predict: how far to climb.
template <class Host, class Policy>
constexpr bool descend(Host& host, node_of<Host> node, Policy& policy) {
  // The node of each frame here is the child to visit next, read early so that it is at hand.
  small_stack<frame<Host>> waiting;
  waiting.push({});
  frame<Host>* top = waiting.begin();
  while (true) {
    child_list<Host> children{};
    if (node && enter_node(policy, scan_cursor<Host>(host, node), children) == step::stop) {
      return false;
    }
    if (children.size() != 0) {
      if (children.size() > 1) {
        top = waiting.emplace_above(top, child_in(host, children, 1), std::uint32_t{2}, children);
      }
      node = child_in(host, children, 0);
      continue;
    }
    if (top == waiting.begin()) {
      return true;
    }
    node = top->node;
    if (top->next_slot == top->children.size()) {
      --top;
    } else {
      top->node = child_in(host, top->children, top->next_slot++);
    }
  }
}

template <class Phase, class Policy, class Host, class... Selectors>
constexpr bool any_takes_cursor(kind_list<Selectors...> /*selectors*/) {
  return (callable_hook<Phase, Policy, const Selectors&, const cursor<Host>&> || ...);
}

// A fused policy that skips is woken by depth.
template <class Phase, class Policy, class Host>
constexpr bool takes_cursor() {
  if constexpr (fused_policy<Policy>) {
    return []<class... Parts>(kind_list<Parts...>) {
      return ((steers<Parts, Host> || takes_cursor<Phase, Parts, Host>()) || ...);
    }(typename Policy::fused_policies{});
  } else if constexpr (has_hook<Phase, Policy>()) {
    return any_takes_cursor<Phase, Policy, Host>(kind_list<any_node>{}) ||
           any_takes_cursor<Phase, Policy, Host>(kinds_for<Phase, Policy, Host>()) ||
           any_takes_cursor<Phase, Policy, Host>(categories_for<Phase, Policy, Host>());
  } else {
    return false;
  }
}

// Whether `descend` is too little for a policy.
template <class Policy, class Host>
constexpr bool needs_path() {
  if constexpr (has_hook<between_phase, Policy>() || has_hook<leave_phase, Policy>()) {
    return true;
  } else {
    return takes_cursor<enter_phase, Policy, Host>();
  }
}

template <class Policy, class Host>
constexpr bool gains_from_recursion() {
  if constexpr (!can_prune<Host> || has_hook<between_phase, Policy>()) {
    return false;
  } else {
    return !takes_cursor<enter_phase, Policy, Host>() && !takes_cursor<leave_phase, Policy, Host>();
  }
}

// The compiler turns the host's recursion into what one would write by hand. What is too deep for
// that is traversed with frames, and so is everything in a constant expression.
template <class Host, class Policy>
constexpr bool recurse(Host& host, node_of<Host> root, Policy& policy) {
  const auto walk_plainly = [&](node_of<Host> node) {
    return traverse<wanted_by<Policy, cursor<Host>>()>(host, node, policy);
  };
  const typed_visitor<Host, Policy, decltype(walk_plainly)> visitor{host, policy, walk_plainly};
  return !root || host.template recurse<selected_by<Policy, cursor<Host>>().either()>(
                      root, visitor, std::is_constant_evaluated() ? 0 : deepest_recursion);
}

// Where hooks ask at every node where they are, frames are cheaper to keep than to work out.
template <class Policy, class Host>
constexpr bool gains_from_sweep() {
  if constexpr (!can_sweep<Host> ||
                requires { requires Policy::template needs_every_node<Host>(); }) {
    return false;
  } else {
    return !needs_path<Policy, Host>() || !selected_by<Policy, cursor<Host>>().is_everything();
  }
}

template <class Policy, class Host>
constexpr void check_walk_hooks() {
  static_assert(has_hook<enter_phase, Policy>() || has_hook<between_phase, Policy>() ||
                    has_hook<leave_phase, Policy>() || has_hook<rewrite_phase, Policy>(),
                "heddle: this policy has no hook: name one enter, between or leave");
  static_assert(!claims_hook<rewrite_phase, Policy>(),
                "heddle: a hook can never match: walk does not call rewrite; use rebuild");
  check_hook_names<Policy>();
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
  if constexpr (detail::gains_from_sweep<policy_type, Host>()) {
    return detail::sweep<detail::selected_by<policy_type, cursor<Host>>()>(host, root, policy);
  } else if constexpr (detail::gains_from_recursion<policy_type, Host>()) {
    return detail::recurse(host, root, policy);
  } else if constexpr (detail::needs_path<policy_type, Host>()) {
    return detail::traverse<detail::wanted_by<policy_type, cursor<Host>>()>(host, root, policy);
  } else {
    return detail::descend(host, root, policy);
  }
}

template <tree_tier Host, hook_policy Policy>
constexpr bool walk(Host& host, Policy&& policy) {
  return walk(host, host.root(), policy);
}

namespace detail {

template <class Function, auto... Categories>
struct on_enter {
  Function& function;

  template <class Cursor>
  HEDDLE_INLINE constexpr auto enter(any_node /*node*/, const Cursor& at)
      -> decltype(function(at.node())) {
    if constexpr (sizeof...(Categories) != 0) {
      const auto actual = at.host().category(at.node());
      if (((actual != Categories) && ...)) {
        return decltype(function(at.node()))();
      }
    }
    return function(at.node());
  }
};

template <class Host, auto... Categories>
constexpr auto selected_by_category() {
  selection<kind_count<Host>> selected;
  selected.entered.fill(sizeof...(Categories) == 0);
  (add_kinds_with<Host, Categories>(selected.entered), ...);
  return selected;
}

}  // namespace detail

// Calls `function(node)` on each node of a subtree, parents first, or on those of the given
// categories. It may return heddle::step.
template <auto... Categories, tree_tier Host, std::invocable<node_of<Host>> Function>
constexpr bool for_each_node(Host& host, node_of<Host> root, Function function) {
  detail::on_enter<Function, Categories...> policy{function};
  if constexpr (can_sweep<Host>) {
    return detail::sweep<detail::selected_by_category<Host, Categories...>()>(host, root, policy);
  } else {
    return detail::descend(host, root, policy);
  }
}

}  // namespace heddle
