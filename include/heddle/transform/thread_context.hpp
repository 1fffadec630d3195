// Passes module-scope variables to the functions that use them, for a language such as Metal that
// has none.
//
//   var<private> n = 1;              struct Context { n: i32 }
//   fn bump() { n++; }         =>    fn bump(context: ptr<function, Context>) { context.n++; }
//   fn main() { bump(); }            fn main() { var context: Context; context.n = 1;
//                                                bump(&context); }
//
// Variables of each invocation move into the context. If the host can borrow, the context also
// points to the buffers, handles and workgroup variables that called functions use, and afterwards
// only entry points name those. Costs a walk, and a rebuild of the functions that change.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>

#include <heddle/analysis/pass_order.hpp>
#include <heddle/core/properties.hpp>
#include <heddle/transform/detail/pinned_variables.hpp>
#include <heddle/transform/thread_variables.hpp>

namespace heddle {

enum class threading : std::uint8_t {
  all_variables,
  invocation_variables  // Borrows nothing, so the context can be written in WGSL.
};

struct thread_context {
  static constexpr std::string_view name = "thread-context";
  static constexpr auto invalidates = properties<original_uniformity, final_names>;

  threading policy = threading::all_variables;

  template <threading_host Host>
  constexpr void run(Host& host, diagnostics& messages) const {
    call_graph<Host> graph(host);
    run(host, messages, graph);
  }

  // `graph` must be the host's, and is out of date afterwards.
  template <threading_host Host>
  constexpr void run(Host& host, diagnostics& messages, call_graph<Host>& graph) const {
    small_stack<symbol_of<Host>> variables(scratch_of(host));
    side_table<symbol_of<Host>, bool> listed(scratch_of(host));
    const auto list = [&](symbol_of<Host> variable) {
      const storage where = host.storage(variable);
      const bool wanted = policy == threading::all_variables ? is_module_variable(where)
                                                             : where == storage::invocation;
      if (wanted && !std::exchange(listed[variable], true)) {
        variables.push(variable);
      }
    };
    const auto list_outside_functions = [&](node_of<Host> item) {
      if (host.category(item) == category::function) {
        return step::skip;
      }
      list(host.symbol_of(item));
      return step::descend;
    };
    for_each_node<category::function, category::declaration, category::reference>(
        host, host.root(), list_outside_functions);
    // A host need not have declarations.
    for (const symbol_of<Host> function : graph.callees_first()) {
      std::ranges::for_each(graph.variables(function), list);
    }
    if (policy == threading::invocation_variables) {
      detail::drop_pinned(host, graph, variables);
    }
    thread_variables(host, variables, messages, graph);
  }
};

}  // namespace heddle
