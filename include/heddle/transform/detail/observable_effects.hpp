// Tells which nodes must run even if nothing uses their value.
#pragma once

#include <heddle/analysis/call_graph.hpp>
#include <heddle/analysis/effects.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/core/walk.hpp>

namespace heddle::detail {

template <class Host>
class observable_effects {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  explicit observable_effects(Host& host) : host_(host), analysis_(host) {
    const call_graph<Host> graph(host);
    for (const symbol function : graph.callees_first()) {
      const bool ends = for_each_node(host, graph.definition(function), [&](node item) {
        return may_not_end(item) ? step::stop : step::descend;
      });
      always_ends_[function] = ends;
    }
  }

  bool is_address_taken(symbol variable) const { return analysis_.is_address_taken(variable); }

  // Whether the node itself jumps, writes, works with other invocations, or may never end.
  bool is_observable(node item) {
    switch (host_.category(item)) {
      case category::return_:
      case category::break_:
      case category::continue_:
      case category::break_if:
      case category::assignment:
      case category::compound_assignment:
      case category::increment:
        return true;
      default:
        return analysis_.of_operation(item).is_observable() || may_not_end(item);
    }
  }

 private:
  // A recursive call meets its callee before that is known to end.
  bool may_not_end(node item) const {
    const category kind = host_.category(item);
    return is_loop(kind) || (kind == category::call && !always_ends_.get(host_.symbol_of(item)));
  }

  Host& host_;
  effect_analysis<Host> analysis_;
  side_table<symbol, bool> always_ends_;
};

}  // namespace heddle::detail
