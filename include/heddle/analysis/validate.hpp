// Checks that a tree is sound, after ANGLE's ValidateAST. It finds what a faulty pass leaves:
//
//   { int x = 1; } return x;    error: 'x' is not in scope here
//
// Needs: the Tree tier. Each further tier, and each part of host/soundness.hpp and host/typing.hpp,
// adds the checks that it makes possible.
// Guarantees: it changes nothing, and it ends on any graph, even one with a cycle.
// Costs: one walk for the shape and one for the other checks, and a few table entries for each node
// and symbol.
#pragma once

#include <cstddef>
#include <string_view>

#include <heddle/analysis/detail/validate_flow.hpp>
#include <heddle/analysis/detail/validate_scopes.hpp>
#include <heddle/analysis/detail/validate_shape.hpp>
#include <heddle/analysis/detail/validate_types.hpp>
#include <heddle/analysis/detail/validate_uses.hpp>
#include <heddle/core/properties.hpp>
#include <heddle/host/audit.hpp>

namespace heddle {

struct validate {
  static constexpr std::string_view name = "validate";
  static constexpr auto preserves = all_properties;

  validate_checks checks{};

  template <well_formed_adapter Host>
  constexpr void run(Host& host, diagnostics& messages) const {
    run(host, host.root(), messages);
  }

  // Checks one subtree. Symbols and jump targets outside it are taken to exist.
  template <well_formed_adapter Host>
  constexpr void run(Host& host, node_of<Host> root, diagnostics& messages) const {
    detail::validation<Host> state{host, checks, messages, root == host.root()};
    const std::size_t earlier_errors = messages.error_count();
    walk(host, root, detail::shape_check<Host>(state));
    // In a misshapen tree the other checks would report only consequences.
    if (messages.error_count() != earlier_errors) {
      return;
    }
    if constexpr (symbols_tier<Host>) {
      detail::run_checks<detail::flow_check, detail::scope_check, detail::operand_check>(state,
                                                                                         root);
    } else if constexpr (roles_tier<Host>) {
      detail::run_checks<detail::flow_check>(state, root);
    }
    if constexpr (checks_types<Host>) {
      if (checks.types && checks.are_safe_to_type() && messages.error_count() == earlier_errors) {
        host.check_types(root, messages);
      }
    }
    if constexpr (lists_uses<Host>) {
      if (checks.use_lists && messages.error_count() == earlier_errors &&
          (state.whole_tree || is_a(host, root, category::function))) {
        detail::run_checks<detail::use_list_check>(state, root);
      }
    }
  }
};

// The promise that each declaration has one declarator. Checked mode holds later passes to it.
struct single_declarators {
  static constexpr std::string_view name = "single-declarators";

  template <roles_tier Host>
  static constexpr void check(Host& host, diagnostics& messages) {
    const validate_checks checks{.single_declarators = true};
    detail::run_checks<detail::flow_check>(
        detail::validation<Host>{
            .host = host, .checks = checks, .messages = messages, .is_misshapen = true},
        host.root());
  }
};

}  // namespace heddle
