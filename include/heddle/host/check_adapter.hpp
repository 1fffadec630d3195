// Tests an adapter's laws on one of its own trees, which must be sound:
//
//   if (auto result = heddle::check_adapter(host); !result) std::cerr << result.diagnostics();
//
//   12:5: error: the adapter breaks a law of the Collectives tier: a built-in function has the
//                collective kind that describe_operation implies
//
// It checks each tier that the adapter has, and that the tiers agree. It stops after the first that
// has a fault.
//
// Guarantees: it edits only copies and new nodes, so the tree stays as it is even if the adapter is
// wrong. Some unused nodes and names are made. Costs: a pass over the nodes for each tier.
#pragma once

#include <utility>

#include <heddle/core/diagnostics.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/host/audit.hpp>
#include <heddle/host/detail/agreement_laws.hpp>
#include <heddle/host/detail/editing_laws.hpp>
#include <heddle/host/detail/factory_laws.hpp>
#include <heddle/host/detail/reading_laws.hpp>
#include <heddle/host/detail/type_laws.hpp>

namespace heddle {

template <well_formed_adapter Host>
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
    laws.for_each("Types", [&](const placed& at) {
      detail::check_types_laws(laws, at);
      detail::check_agreement_with_types(laws, at);
    });
  }
  if constexpr (collectives_tier<Host>) {
    laws.for_each("Collectives",
                  [&](const placed& at) { detail::check_collectives_laws(laws, at); });
  }
  if constexpr (instructions_tier<Host>) {
    laws.for_each("Instructions",
                  [&](const placed& at) { detail::check_instructions_laws(laws, at); });
  }
  if constexpr (roles_tier<Host>) {
    bool made_variables = false;
    laws.for_each("Factories", [&](const placed& at) {
      detail::check_factories_laws(laws, at, made_variables);
    });
  }
  if constexpr (roles_tier<Host> && editing_tier<Host> && makes_copies<Host>) {
    laws.for_each("Editing", [&](const placed& at) { detail::check_editing_on_copy(laws, at); });
  }
  return outcome(std::move(messages));
}

// Tests the Editing tier of an adapter that cannot copy nodes. It edits the tree and undoes each
// edit, so give it a tree that you can afford to lose.
template <editing_tier Host>
outcome check_editing(Host& scratch) {
  diagnostics messages;
  detail::law_book<Host> laws(scratch, messages);
  detail::check_tree_laws(laws);
  laws.for_each("Editing", [&](const detail::placed_node<Host>& at) {
    if (!at.parent) {
      detail::check_editing_below(laws, at.node);
    }
  });
  return outcome(std::move(messages));
}

}  // namespace heddle
