// Makes variables whose address is taken last as long as the invocation, for a target such as Metal
// in which locals die with their scope. After the pass of the same name in WebKit's WHLSL compiler.
//
//   int* ptr() {             struct Context { int local; };
//     int local;        =>   int* ptr(Context* context) {
//     return &local;           context->local = 0;
//   }                          return &context->local;
//                            }
//
// This file selects the variables, and thread_variables moves them.
//
// Needs: what thread_variables needs, and no recursion if anything is to be moved.
// Guarantees: no pointer outlives the variable that it points to.
// Costs: the escape analysis, and a rebuild of the functions that change.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <heddle/analysis/escapes.hpp>
#include <heddle/analysis/pass_order.hpp>
#include <heddle/core/properties.hpp>
#include <heddle/host/collectives.hpp>
#include <heddle/transform/detail/pinned_variables.hpp>
#include <heddle/transform/thread_variables.hpp>

namespace heddle {

enum class preservation : std::uint8_t {
  address_taken,  // Every local and parameter whose address is taken.
  outliving       // Only those whose address can outlive their scope.
};

// No pointer can outlive the variable that it points to.
struct no_dangling_pointers {
  static constexpr std::string_view name = "no dangling pointers";

  template <semantics_tier Host>
  static constexpr void check(Host& host, diagnostics& messages) {
    const escape_analysis<Host> escapes(host);
    for_each_function(host, [&](node_of<Host> function) {
      for (const symbol_of<Host> variable : escapes.variables_of(host.symbol_of(function))) {
        if (escapes.can_outlive_scope(variable)) {
          messages.error(location_of(host, function),
                         concat("a pointer to '", host.name(variable), "' can outlive its scope"));
        }
      }
    });
  }
};

struct preserve_lifetimes {
  static constexpr std::string_view name = "preserve-lifetimes";
  static constexpr auto establishes = properties<no_dangling_pointers>;
  static constexpr auto invalidates = properties<original_uniformity, final_names>;

  preservation policy = preservation::address_taken;

  template <threading_host Host>
  constexpr void run(Host& host, diagnostics& messages) const {
    call_graph<Host> graph(host);
    const escape_analysis<Host> escapes(host, graph);
    small_stack<symbol_of<Host>> selected;
    for (const symbol_of<Host> variable : escapes.address_taken()) {
      if (policy == preservation::address_taken || escapes.can_outlive_scope(variable)) {
        selected.push(variable);
      }
    }
    detail::drop_pinned(host, graph, selected);
    thread_variables(host, selected, messages, graph);
  }
};

}  // namespace heddle
