// The pipeline from the reference AST to MSL, for those who add passes of their own:
//
//   heddle::msl::result output;
//   heddle::msl::target host(module, settings, output);
//   heddle::msl::lowerings(my_pass{}).then(heddle::msl::emit{}).run(host, output.diagnostics);
#pragma once

#include <heddle/core/pipeline.hpp>
#include <heddle/msl/emit.hpp>
#include <heddle/msl/lowerings/allow_aliasing.hpp>
#include <heddle/msl/lowerings/arithmetic.hpp>
#include <heddle/msl/lowerings/bind_resources.hpp>
#include <heddle/msl/lowerings/bound_loops.hpp>
#include <heddle/msl/lowerings/call_computed_globals.hpp>
#include <heddle/msl/lowerings/clamp_indices.hpp>
#include <heddle/msl/lowerings/convert_packed_vectors.hpp>
#include <heddle/msl/lowerings/declare_function_constants.hpp>
#include <heddle/msl/lowerings/demote_to_helper.hpp>
#include <heddle/msl/lowerings/expand_updates.hpp>
#include <heddle/msl/lowerings/hide_dividends.hpp>
#include <heddle/msl/lowerings/inline_continuing.hpp>
#include <heddle/msl/lowerings/lay_out_types.hpp>
#include <heddle/msl/lowerings/legalise_names.hpp>
#include <heddle/msl/lowerings/lower_expressions.hpp>
#include <heddle/msl/lowerings/lower_stage_interface.hpp>
#include <heddle/msl/lowerings/mask_ballots.hpp>
#include <heddle/msl/lowerings/order_evaluation.hpp>
#include <heddle/msl/lowerings/outline_overrides.hpp>
#include <heddle/msl/lowerings/prepare.hpp>
#include <heddle/msl/lowerings/preserve_padding.hpp>
#include <heddle/msl/lowerings/resolve_buffer_sizes.hpp>
#include <heddle/msl/lowerings/specialise.hpp>
#include <heddle/msl/lowerings/split_long_chains.hpp>
#include <heddle/msl/lowerings/thread_globals.hpp>
#include <heddle/msl/lowerings/widen_workgroup_booleans.hpp>
#include <heddle/msl/lowerings/zero_variables.hpp>

namespace heddle::msl {

// The given passes, which see the module as it was written, and then every lowering.
template <pass... First>
constexpr auto lowerings(First... first) {
  return pipeline(first..., specialise{}, outline_overrides{}, prepare{}, lay_out_types{},
                  // The generic passes.
                  demote_to_helper{}, order_evaluation{}, expand_updates{}, bound_loops{},
                  clamp_indices{}, guard_arithmetic{},
                  // Memory and workarounds.
                  widen_workgroup_booleans{}, hide_dividends{}, mask_ballots{}, preserve_padding{},
                  resolve_buffer_sizes{},
                  // Statements and expressions.
                  inline_continuing{}, split_long_chains{}, lower_stage_interface{},
                  lower_expressions{}, convert_packed_vectors{}, allow_aliasing{},
                  // Declarations.
                  zero_variables{}, thread_globals{}, bind_resources{}, zero_workgroup_memory{},
                  declare_function_constants{}, call_computed_globals{}, legalise_names{});
}

}  // namespace heddle::msl
