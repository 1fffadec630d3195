// What the lowerings have in common.
#pragma once

#include <heddle/analysis/pass_order.hpp>
#include <heddle/core/rebuild.hpp>
#include <heddle/msl/properties.hpp>
#include <heddle/transform/separate_expressions.hpp>

namespace heddle::msl::detail {

using local_at = local_cursor<target>;
using edit_at = edit_cursor<target>;

// The properties of msl/properties.hpp, and others.
template <property... Others>
inline constexpr auto metal_properties =
    properties<prepared, laid_out, plain_updates, explicit_sizes, threaded_globals, plain_loops,
               metal_interface, metal_operations, sound_address_spaces, bound_resources,
               declared_constants, plain_program_scope, legal_names, Others...>;

struct lowering {
  static constexpr auto preserves = metal_properties<>;
  static constexpr auto invalidates = properties<original_uniformity, final_names>;
};

// One that leaves the order of effects plain to see.
struct ordered_lowering : lowering {
  static constexpr auto preserves = metal_properties<simple_loops, ordered_effects>;
};

// It looks only at the types and constants of its operands, and what it adds needs no lowering by
// the rewrites before it.
struct local_rewrite : lowering {
  static constexpr bool shares_traversal = true;
};

// In checked mode, a guard that is on proves its property at once.
template <class Guarantee, class... Options>
void check_guard(target& host, diagnostics& messages, Options... options) {
  if (host.settings().checked && !messages.has_errors()) {
    Guarantee::check(host.plain(), messages, options...);
  }
}

}  // namespace heddle::msl::detail
