// Finds where a function returns, and whether that can matter to the uniformity analysis.
#pragma once

#include <cstddef>

#include <heddle/core/walk.hpp>
#include <heddle/host/collectives.hpp>

namespace heddle::detail {

struct return_survey {
  bool has_early_return = false;   // One that is not the last statement of the body.
  bool has_nested_return = false;  // One in a loop or a switch.
};

template <class Host>
struct return_finder {
  return_survey found{};
  std::size_t break_targets = 0;

  step enter(any_node /*node*/, const cursor<Host>& at) {
    const category kind = at.host().category(at.node());
    if (kind == category::return_) {
      const bool is_last = at.depth() == 1 && at.slot() + 1 == at.host().child_count(at.parent());
      found.has_early_return = found.has_early_return || !is_last;
      found.has_nested_return = found.has_nested_return || break_targets != 0;
    }
    break_targets += is_break_target(kind) ? 1 : 0;
    return is_expression(kind) ? step::skip : step::descend;
  }

  void leave(any_node /*node*/, const cursor<Host>& at) {
    break_targets -= is_break_target(at.host().category(at.node())) ? 1 : 0;
  }
};

template <class Host>
return_survey survey_returns(Host& host, node_of<Host> function) {
  return_finder<Host> finder;
  walk(host, host.child(function, 0), finder);
  return finder.found;
}

// Which collective operation a node is. A host without the tier has none.
template <class Host>
collective collective_at([[maybe_unused]] Host& host, [[maybe_unused]] node_of<Host> item) {
  if constexpr (collectives_tier<Host>) {
    return host.category(item) == category::intrinsic ? host.collective(item) : collective::none;
  } else {
    return collective::none;
  }
}

// Whether anything in the module must run in uniform control flow.
template <class Host>
bool needs_uniformity(Host& host) {
  return !for_each_node<category::intrinsic>(host, host.root(), [&](node_of<Host> item) {
    return collective_at(host, item) > collective::varying ? step::stop : step::descend;
  });
}

}  // namespace heddle::detail
