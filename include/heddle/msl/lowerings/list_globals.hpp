// A hook that lists the module variables that each entry point names. It changes nothing, and rides
// along with the local rewrites to spare a walk.
//
// Needs threaded_globals, and establishes listed_globals.
#pragma once

#include <string_view>

#include <heddle/msl/lowerings/thread_globals.hpp>

namespace heddle::msl {

// `target::entry_variables` has every module variable that an entry point names.
struct listed_globals {
  static constexpr std::string_view name = "listed globals";

  static void check(target& host, diagnostics& messages) {
    detail::for_each_entry_point(host, [&](node_id function) {
      side_table<symbol_id, bool> is_listed;
      for (const entry_variable used : host.entry_variables.get(host.symbol_of(function))) {
        is_listed[used.variable] = true;
      }
      for_each_node(host, function, [&](node_id id) {
        const ast::node& item = host.tree()[id];
        if (item.is<ast::reference>() && item.space >= address_space::workgroup &&
            !is_listed.get(host.symbol_of(id))) {
          messages.error(host.location(id), "the entry point does not declare this variable");
        }
      });
    });
  }
};

struct list_globals : detail::lowering {
  static constexpr std::string_view name = "list-globals";
  static constexpr auto needs = properties<threaded_globals>;
  static constexpr auto establishes = properties<listed_globals>;

  static void rewrite(const ast::reference& node, const detail::local_at& at) {
    target& host = at.host();
    if (host.tree()[at.node()].space >= address_space::workgroup) {
      host.note_use(host.symbol_of(at.ancestor(1)), node.symbol);
    }
  }
};

}  // namespace heddle::msl
