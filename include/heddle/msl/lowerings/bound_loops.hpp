// Runs the generic bound_loops, unless `safety.bound_loops` is off. Metal, like C++, may assume
// that a loop ends, and on that ground remove the guards in and after one that does not.
#pragma once

#include <string_view>

#include <heddle/msl/detail/lowering.hpp>
#include <heddle/transform/bound_loops.hpp>

namespace heddle::msl {

struct bound_loops : detail::ordered_lowering {
  static constexpr std::string_view name = "bound-loops";
  static constexpr auto needs = properties<prepared>;
  static constexpr auto establishes = properties<unless_waived<finite_loops>>;

  static void run(target& host, diagnostics& messages) {
    if (host.safety().bound_loops && host.census.loops) {
      heddle::bound_loops{.keeps_uniformity = false}.run(host.plain(), messages, host.ranges());
      detail::check_guard<finite_loops>(host, messages);
    }
  }
};

}  // namespace heddle::msl
