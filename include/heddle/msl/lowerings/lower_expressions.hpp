// Runs every local rewrite in one rebuild.
//
// Needs plain_updates and explicit_sizes. Establishes metal_operations and sound_address_spaces.
#pragma once

#include <string_view>

#include <heddle/core/fuse.hpp>
#include <heddle/msl/lowerings/avoid_driver_faults.hpp>
#include <heddle/msl/lowerings/lower_builtins.hpp>
#include <heddle/msl/lowerings/lower_textures.hpp>
#include <heddle/msl/lowerings/spell_operators.hpp>

namespace heddle::msl {

struct lower_expressions : detail::lowering {
  static constexpr std::string_view name = "lower-expressions";
  static constexpr auto needs = properties<plain_updates, explicit_sizes, laid_out>;
  static constexpr auto establishes = properties<metal_operations, sound_address_spaces>;

  static void run(target& host, diagnostics& messages) {
    rebuild(host, host.root(),
            fuse(lower_builtins{}, lower_textures{}, spell_operators{}, select_boolean_components{},
                 guard_switch_returns{}),
            messages);
  }
};

}  // namespace heddle::msl
