// Passes module variables to the functions that use them, with the generic thread_context. Metal
// has variables only in functions.
//
//   var<private> n: u32;               struct Context { uint n; };
//   fn bump() { n++; }         =>      void bump(thread Context* context) { context->n++; }
//
// Needs explicit_sizes, because the sizes are in a module variable too. Establishes
// threaded_globals. Costs nothing if only entry points can use module variables.
#pragma once

#include <string_view>

#include <heddle/msl/lowerings/expand_updates.hpp>
#include <heddle/msl/lowerings/resolve_buffer_sizes.hpp>
#include <heddle/transform/thread_context.hpp>

namespace heddle::msl {

// There is no private variable, and only entry points name the other module variables.
struct threaded_globals {
  static constexpr std::string_view name = "threaded globals";

  static void check(target& host, diagnostics& messages) {
    for_each_function(host, [&](node_id function) {
      for_each_node(host, function, [&](node_id id) {
        const ast::node& item = host.tree()[id];
        if (item.is<ast::reference>() && item.space >= address_space::private_ &&
            (item.space == address_space::private_ || !host.is_entry_point(function))) {
          messages.error(host.location(id), "this module variable is out of Metal's reach");
        }
      });
    });
  }
};

struct thread_globals {
  static constexpr std::string_view name = "thread-globals";
  static constexpr auto needs = properties<explicit_sizes>;
  static constexpr auto establishes = properties<threaded_globals>;
  // The order of effects is still pinned, but it can no longer be proved through the context.
  static constexpr auto preserves = properties<prepared, laid_out, plain_updates, explicit_sizes>;

  static void run(target& host, diagnostics& messages) {
    bool has_callee = false;
    for_each_function(host,
                      [&](node_id function) { has_callee |= !host.is_entry_point(function); });
    bool is_needed = false;
    detail::for_each_global(host, [&](symbol_id id) {
      const address_space space = host.tree()[id].space;
      is_needed |= space == address_space::private_ || (has_callee && space != address_space::none);
    });
    if (is_needed) {
      thread_context{}.run(host, messages);
    }
  }
};

}  // namespace heddle::msl
