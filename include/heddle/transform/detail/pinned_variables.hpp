// The variables that cannot move into a context if the program is to stay valid WGSL:
//
// - a module variable whose address is taken, because a pointer's type says where it points;
// - one whose type has no name, as the optional `can_be_field(symbol)` says;
// - a local that would give a call two pointers into the context, as in `f(&context.x, &context)`;
// - every local if an operation needs uniformity, which is judged for a variable as a whole. Module
//   variables vary as it is.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <heddle/analysis/call_graph.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/host/audit.hpp>
#include <heddle/host/collectives.hpp>
#include <heddle/host/factories.hpp>

namespace heddle::detail {

template <well_formed_adapter Host>
class pinned_variables {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  constexpr pinned_variables(Host& host, const call_graph<Host>& graph) : host_(host) {
    const auto passes_context = [&](const auto& edge) { return takes_context_.get(edge.callee); };
    for (const symbol function : graph.callees_first()) {
      const bool passes = std::ranges::any_of(graph.callees(function), passes_context);
      takes_context_[function] = passes;
      for_each_node(host, graph.definition(function), [&](node item) { visit(function, item); });
    }
  }

  constexpr bool contains(symbol variable) const {
    return !can_be_field(host_, variable) || pinned_.get(variable) ||
           (needs_uniformity_ && is_function_scope(host_.storage(variable)));
  }

 private:
  constexpr void visit(symbol function, node item) {
    const category kind = host_.category(item);
    if (kind == category::call) {
      visit_call(item);
    } else if (kind == category::address_of) {
      visit_address(function, heddle::variable_of(host_, host_.child(item, 0)));
    } else if (kind == category::declaration) {
      visit_declaration(item, host_.symbol_of(item));
    } else if constexpr (collectives_tier<Host>) {
      needs_uniformity_ = needs_uniformity_ ||
                          (kind == category::intrinsic && needs_uniformity(host_.collective(item)));
    }
  }

  constexpr void visit_address(symbol function, symbol variable) {
    if (variable && is_function_scope(host_.storage(variable))) {
      takes_context_[function] = true;
    } else if (variable) {
      pinned_[variable] = true;
    }
  }

  constexpr void visit_declaration(node item, symbol variable) {
    if (const node value = host_.child(item, 0); value && host_.is_pointer(value)) {
      const symbol root = root_of(value);
      roots_[variable] = root;
    }
  }

  constexpr void visit_call(node call) {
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
  constexpr symbol root_of(node pointer) const {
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

// Where pointers are transient none dangles, so a variable can always stay where it is.
template <class Host>
constexpr void drop_pinned([[maybe_unused]] Host& host,
                           [[maybe_unused]] const call_graph<Host>& graph,
                           [[maybe_unused]] small_stack<symbol_of<Host>>& variables) {
  if constexpr (has_transient_pointers<Host>) {
    const pinned_variables<Host> pinned(host, graph);
    variables.remove_if([&](symbol_of<Host> variable) { return pinned.contains(variable); });
  }
}

}  // namespace heddle::detail
