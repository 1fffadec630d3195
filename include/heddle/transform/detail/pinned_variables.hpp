// The variables that cannot move into a context if the program is to stay valid WGSL:
//
// - one that would give a call two pointers into the context, as in `f(&context.x, &context)`;
// - one whose type has no name, as the optional `can_be_field(symbol)` says;
// - all of them if an operation needs uniformity, which is judged for a variable as a whole.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <heddle/analysis/escapes.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/host/collectives.hpp>

namespace heddle::detail {

template <class Host>
class pinned_variables {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  pinned_variables(Host& host, const call_graph<Host>& graph, const escape_analysis<Host>& escapes)
      : host_(host) {
    const auto may_move = [&](symbol variable) { return escapes.is_address_taken(variable); };
    const auto passes_context = [&](const auto& edge) { return takes_context_.get(edge.callee); };
    for (const symbol function : graph.callees_first()) {
      const bool takes = std::ranges::any_of(escapes.variables_of(function), may_move) ||
                         std::ranges::any_of(graph.callees(function), passes_context);
      takes_context_[function] = takes;
      for_each_node(host, graph.definition(function), [&](node item) { visit(item); });
    }
  }

  bool contains(symbol variable) const { return needs_uniformity_ || pinned_.get(variable); }

 private:
  void visit(node item) {
    const category kind = host_.category(item);
    if (kind == category::call) {
      visit_call(item);
    } else if (kind == category::declaration) {
      visit_declaration(item, host_.symbol_of(item));
    } else if constexpr (collectives_tier<Host>) {
      needs_uniformity_ = needs_uniformity_ || (kind == category::intrinsic &&
                                                host_.collective(item) > collective::varying);
    }
  }

  void visit_declaration(node item, symbol variable) {
    if (const node value = host_.child(item, 0); value && host_.is_pointer(value)) {
      const symbol root = root_of(value);
      roots_[variable] = root;
    }
    if constexpr (requires { host_.can_be_field(variable); }) {
      pinned_[variable] = !host_.can_be_field(variable);
    }
  }

  void visit_call(node call) {
    std::vector<symbol> lent;
    for (std::size_t slot = 0; slot < host_.child_count(call); ++slot) {
      if (host_.is_pointer(host_.child(call, slot))) {
        lent.push_back(root_of(host_.child(call, slot)));
      }
    }
    if (lent.size() > 1 || takes_context_.get(host_.symbol_of(call))) {
      for (const symbol variable : lent) {
        pinned_[variable] = true;
      }
    }
  }

  // The variable or parameter that a pointer is derived from.
  symbol root_of(node pointer) const {
    while (host_.child_count(pointer) != 0) {
      pointer = host_.child(pointer, 0);
    }
    const symbol named =
        is_a(host_, pointer, category::reference) ? host_.symbol_of(pointer) : symbol{};
    return roots_.get(named) ? roots_.get(named) : named;
  }

  Host& host_;
  side_table<symbol, bool> takes_context_;
  side_table<symbol, symbol> roots_;
  side_table<symbol, bool> pinned_;
  bool needs_uniformity_ = false;
};

}  // namespace heddle::detail
