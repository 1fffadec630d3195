// Runs the generic clamp_indices, unless `safety.clamp_indices` is off. No array is empty, because
// resolve_buffer_sizes makes an entry point return if a buffer is that short.
#pragma once

#include <string_view>

#include <heddle/msl/detail/lowering.hpp>
#include <heddle/transform/clamp_indices.hpp>

namespace heddle::msl {

struct clamp_indices : detail::ordered_lowering {
  static constexpr std::string_view name = "clamp-indices";
  static constexpr auto needs = properties<prepared>;
  static constexpr auto establishes = properties<unless_waived<indices_in_range>>;

  static void run(target& host, diagnostics& messages) {
    if (host.safety().clamp_indices) {
      heddle::clamp_indices{{.arrays_can_be_empty = false}}.run(host.plain(), messages,
                                                                host.ranges());
      detail::check_guard<indices_in_range>(host, messages);
    }
  }
};

}  // namespace heddle::msl
