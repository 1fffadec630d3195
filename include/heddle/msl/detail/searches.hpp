// Finds things in a module that is being lowered.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <heddle/core/walk.hpp>
#include <heddle/msl/target.hpp>

namespace heddle::msl::detail {

// Calls `function(symbol)` on what each declaration at module scope declares.
template <class Function>
void for_each_global(target& host, Function function) {
  const auto items = host.children(host.root());
  for (std::size_t slot = 0; slot < items.size(); ++slot) {
    if (const auto* declared = host.tree()[items[slot]].try_as<ast::declaration>()) {
      function(symbol_id(declared->symbol));
    }
  }
}

template <class Function>
void for_each_entry_point(target& host, Function function) {
  for_each_function(host, [&](node_id definition) {
    if (host.is_entry_point(definition)) {
      function(definition);
    }
  });
}

// The checker of a property that no node may break.
HEDDLE_COLD inline void forbid(target& host, diagnostics& messages, std::string_view problem,
                               bool (*is_wrong)(target&, node_id)) {
  for_each_node(host, host.root(), [&](node_id id) {
    if (is_wrong(host, id)) {
      messages.error(host.location(id), std::string(problem));
    }
  });
}

}  // namespace heddle::msl::detail
