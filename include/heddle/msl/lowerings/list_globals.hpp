// Lists the module variables that each entry point names. It changes nothing.
//
// Needs metal_interface, and establishes listed_globals. Costs a search of the entry points.
#pragma once

#include <string_view>

#include <heddle/msl/detail/lowering.hpp>

namespace heddle::msl {

struct list_globals : detail::lowering {
  static constexpr std::string_view name = "list-globals";
  static constexpr auto needs = properties<metal_interface>;
  static constexpr auto establishes = properties<listed_globals>;

  static void run(target& host, diagnostics& /*messages*/) {
    detail::for_each_entry_point(
        host, [&](node_id function) { walk(host, function, lister{host.symbol_of(function)}); });
  }

 private:
  struct lister {
    symbol_id function;

    void enter(const ast::reference& /*node*/, const cursor<target>& at) const {
      at.host().note_use(function, at.node());
    }
  };
};

}  // namespace heddle::msl
