// Passes module variables to the functions that use them, with the generic thread_context. Metal
// has variables only in functions.
//
//   var<private> n: u32;               struct Context { uint n; };
//   fn bump() { n++; }         =>      void bump(thread Context* context) { context->n++; }
//
// Needs explicit_sizes, because the sizes are in a module variable too. Establishes
// threaded_globals. Costs nothing if only entry points can use module variables. It
// edits much of the tree, which slows any later search, so it comes after those.
#pragma once

#include <string_view>

#include <heddle/msl/lowerings/expand_updates.hpp>
#include <heddle/msl/lowerings/resolve_buffer_sizes.hpp>
#include <heddle/transform/thread_context.hpp>

namespace heddle::msl {

struct thread_globals : detail::lowering {
  static constexpr std::string_view name = "thread-globals";
  static constexpr auto needs = properties<explicit_sizes, listed_globals>;
  static constexpr auto establishes = properties<threaded_globals>;

  static void run(target& host, diagnostics& messages) {
    bool has_callee = false;
    for_each_function(host,
                      [&](node_id function) { has_callee |= !host.is_entry_point(function); });
    bool is_needed = false;
    detail::for_each_global(host, [&](symbol_id id) {
      const address_space space = host.tree()[id].space;
      is_needed |= space == address_space::private_ || (has_callee && space != address_space::none);
    });
    if (!is_needed) {
      return;
    }
    // The context's own statements go before these.
    small_stack<std::size_t> old_counts;
    detail::for_each_entry_point(host, [&](node_id function) {
      old_counts.push(host.child_count(host.child(function, 0)));
    });
    thread_context{}.run(host.plain(), messages);
    std::size_t next = 0;
    detail::for_each_entry_point(host, [&](node_id function) {
      const node_id body = host.child(function, 0);
      for (std::size_t slot = 0; slot + old_counts[next] < host.child_count(body); ++slot) {
        walk(host, host.child(body, slot), lister{host.symbol_of(function)});
      }
      ++next;
    });
  }

 private:
  // It visits every node, so that these few do not make a sweep index the tree again.
  struct lister {
    symbol_id function;

    void enter(any_node /*node*/, const cursor<target>& at) const {
      at.host().note_use(function, at.node());
    }
  };
};

}  // namespace heddle::msl
