// The properties that remove_fallthrough and merge_returns establish. That of split_declarators is
// in validate.hpp.
#pragma once

#include <string_view>

#include <heddle/analysis/behaviours.hpp>
#include <heddle/analysis/validate.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/transform/detail/return_survey.hpp>
#include <heddle/transform/detail/switch_sections.hpp>

namespace heddle {

// Control never runs from the statements of one clause into those of the next, and no clause sees
// a declaration of another.
struct no_fallthrough {
  static constexpr std::string_view name = "no fallthrough";

  template <roles_tier Host>
  static void check(Host& host, diagnostics& messages) {
    const behaviours<Host> exits(host);
    for_each_node<category::switch_>(host, host.root(), [&](node_of<Host> item) {
      if (!detail::switch_sections(host, exits, item).stand_alone()) {
        messages.error(location_of(host, item), "a clause of this switch does not stand alone");
      }
    });
  }
};

// A `return` is the last statement of its function. The exception is a function that returns from
// a loop or a switch in a module with collective operations, whose uniformity may depend on that.
struct single_exit {
  static constexpr std::string_view name = "single exit";

  template <semantics_tier Host>
  static void check(Host& host, diagnostics& messages) {
    const bool allows_nested = detail::needs_uniformity(host);
    for_each_function(host, [&](node_of<Host> function) {
      const detail::return_survey found = detail::survey_returns(host, function);
      if (found.has_early_return && !(found.has_nested_return && allows_nested)) {
        messages.error(location_of(host, function), "this function returns before its end");
      }
    });
  }
};

}  // namespace heddle
