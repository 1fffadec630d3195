// Passes module variables to the functions that use them, with the generic thread_context. Metal
// has variables only in functions.
//
//   var<private> n: u32;               struct Context { uint n; };
//   fn bump() { n++; }         =>      void bump(thread Context* context) { context->n++; }
//
// It also lists the buffers, handles and workgroup variables that each entry point must declare.
//
// Needs metal_interface and explicit_sizes, because vertex buffers and sizes are in module
// variables too. Establishes threaded_globals. It edits much of the tree, which slows any later
// search, so it comes after those.
#pragma once

#include <string_view>

#include <heddle/msl/lowerings/expand_updates.hpp>
#include <heddle/msl/lowerings/resolve_buffer_sizes.hpp>
#include <heddle/transform/thread_context.hpp>

namespace heddle::msl {

struct thread_globals : detail::lowering {
  static constexpr std::string_view name = "thread-globals";
  static constexpr auto needs = properties<explicit_sizes, metal_interface>;
  static constexpr auto establishes = properties<threaded_globals>;

  static void run(target& host, diagnostics& messages) {
    call_graph<ast::adapter> graph(host.plain());
    bool is_needed = false;
    for (const symbol_id function : graph.callees_first()) {
      if (host.is_entry_point(graph.definition(function))) {
        list_variables(host, graph, function);
      } else {
        is_needed = is_needed || !graph.variables(function).empty();
      }
    }
    detail::for_each_global(
        host, [&](symbol_id id) { is_needed |= host.tree()[id].space == address_space::private_; });
    if (is_needed) {
      thread_context{}.run(host.plain(), messages, graph);
    }
  }

 private:
  // A variable is listed once for each function that names it.
  static void list_variables(target& host, call_graph<ast::adapter>& graph, symbol_id entry_point) {
    graph.for_each_reachable(entry_point, [&](symbol_id function) {
      for (const symbol_id variable : graph.variables(function)) {
        if (host.storage(variable) != storage::invocation) {
          host.variable_lists.append(host.entry_variables[entry_point], {variable});
        }
      }
    });
  }
};

}  // namespace heddle::msl
