// Calls a policy's `enter` hooks on every node, in no particular order. On a host that keeps its
// nodes in an array, that is a loop over the array, and faster than a walk.
#pragma once

#include <cstddef>
#include <type_traits>

#include <heddle/core/config.hpp>
#include <heddle/core/walk.hpp>

namespace heddle {

// A host can offer `scan(function)`, which calls `function(node)` on each node of the tree and
// returns true, or does nothing and returns false. Any other is walked. What hooks return is
// ignored.
template <tree_tier Host, hook_policy Policy>
constexpr void scan(Host& host, Policy&& policy) {
  using policy_type = std::remove_reference_t<Policy>;
  static_assert(detail::has_hook<detail::enter_phase, policy_type>() &&
                    !detail::claims_hook<detail::between_phase, policy_type>() &&
                    !detail::claims_hook<detail::leave_phase, policy_type>(),
                "heddle: a hook can never match: scan calls only enter");
  detail::check_hook_names<policy_type>();
  detail::check_hooks<detail::enter_phase, policy_type, scan_cursor<Host>>();
  const auto visit = [&](node_of<Host> node) HEDDLE_INLINE_LAMBDA {
    detail::fire<detail::enter_phase>(policy, scan_cursor<Host>(host, node));
  };
  if constexpr (requires { host.scan(visit); }) {
    if (host.scan(visit)) {
      return;
    }
  }
  detail::on_enter<decltype(visit)> each{visit};
  detail::descend(host, host.root(), each);
}

}  // namespace heddle
