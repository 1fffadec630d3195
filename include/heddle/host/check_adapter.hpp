// Tests an adapter's laws on one of its own trees, which must be sound:
//
//   if (auto result = heddle::check_adapter(host); !result) std::cerr << result.diagnostics();
//
//   12:5: error: the adapter breaks a law of the Editing tier: take returns the child
//
// It checks each tier that the adapter has, and stops after the first that has a fault.
//
// Guarantees: a lawful adapter's tree ends as it began, though some unused nodes and names have
// been made. A faulty one's may not. Costs: a pass over the nodes for each tier.
#pragma once

#include <utility>

#include <heddle/core/diagnostics.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/host/detail/editing_laws.hpp>
#include <heddle/host/detail/reading_laws.hpp>
#include <heddle/host/detail/type_laws.hpp>

namespace heddle {

template <tree_tier Host>
outcome check_adapter(Host& host) {
  using placed = detail::placed_node<Host>;
  diagnostics messages;
  detail::law_book<Host> laws(host, messages);
  detail::check_tree_laws(laws);
  if constexpr (roles_tier<Host>) {
    laws.for_each("Roles", [&](const placed& at) { detail::check_roles_laws(laws, at); });
  }
  if constexpr (symbols_tier<Host>) {
    side_table<symbol_of<Host>, node_of<Host>> functions;
    laws.for_each("Symbols",
                  [&](const placed& at) { detail::check_symbols_laws(laws, at, functions); });
  }
  if constexpr (semantics_tier<Host>) {
    laws.for_each("Semantics", [&](const placed& at) { detail::check_semantics_laws(laws, at); });
  }
  if constexpr (types_tier<Host>) {
    laws.for_each("Types", [&](const placed& at) { detail::check_types_laws(laws, at); });
  }
  if constexpr (instructions_tier<Host>) {
    laws.for_each("Instructions",
                  [&](const placed& at) { detail::check_instructions_laws(laws, at); });
  }
  if constexpr (editing_tier<Host>) {
    laws.for_each("Editing", [&](const placed& at) { detail::check_editing_laws(laws, at.node); });
  }
  if constexpr (roles_tier<Host>) {
    bool made_variables = false;
    laws.for_each("Factories", [&](const placed& at) {
      detail::check_factories_laws(laws, at, made_variables);
    });
  }
  return outcome(std::move(messages));
}

}  // namespace heddle
