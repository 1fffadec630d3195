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

#include <heddle/core/properties.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/host/collectives.hpp>
#include <heddle/transform/thread_variables.hpp>

namespace heddle {

enum class threading : std::uint8_t {
  all_variables,
  invocation_variables  // Borrows nothing, so the context can be written in WGSL.
};

struct thread_context {
  static constexpr std::string_view name = "thread-context";

  threading policy = threading::all_variables;

  template <threading_host Host>
  void run(Host& host, diagnostics& messages) const {
    call_graph<Host> graph(host);
    small_stack<symbol_of<Host>> variables;
    side_table<symbol_of<Host>, bool> listed;
    if (policy == threading::invocation_variables) {
      mark_those_that_stay(host, listed);
    }
    const auto list = [&](symbol_of<Host> variable) {
      const storage where = host.storage(variable);
      const bool wanted = policy == threading::all_variables ? is_module_variable(where)
                                                             : where == storage::invocation;
      if (wanted && !std::exchange(listed[variable], true)) {
        variables.push(variable);
      }
    };
    for_each_node(host, host.root(), [&](node_of<Host> item) {
      const category kind = host.category(item);
      if (kind == category::declaration || kind == category::reference) {
        list(host.symbol_of(item));
      }
      return kind == category::function ? step::skip : step::descend;
    });
    // A host need not have declarations.
    for (const symbol_of<Host> function : graph.callees_first()) {
      std::ranges::for_each(graph.variables(function), list);
    }
    thread_variables(host, variables.from(0), messages, graph);
  }

 private:
  // In WGSL the type of a pointer says where it points, and that would change with the variable.
  template <class Host>
  static void mark_those_that_stay([[maybe_unused]] Host& host,
                                   [[maybe_unused]] side_table<symbol_of<Host>, bool>& stays) {
    if constexpr (has_transient_pointers<Host>) {
      for_each_node(host, host.root(), [&](node_of<Host> item) {
        if (host.category(item) == category::address_of) {
          if (const auto variable = heddle::variable_of(host, host.child(item, 0))) {
            stays[variable] = true;
          }
        }
      });
    }
  }
};

}  // namespace heddle
