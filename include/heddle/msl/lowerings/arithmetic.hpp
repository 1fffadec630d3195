// Runs the generic guard_arithmetic, for the operations that `options::safety` does not waive.
#pragma once

#include <string_view>

#include <heddle/msl/detail/lowering.hpp>
#include <heddle/transform/guard_arithmetic.hpp>

namespace heddle::msl {

struct guard_arithmetic : detail::ordered_lowering {
  static constexpr std::string_view name = "guard-arithmetic";
  static constexpr auto needs = properties<prepared>;
  static constexpr auto establishes = properties<unless_waived<defined_arithmetic>>;

  static void run(target& host, diagnostics& messages) {
    const arithmetic_guards wanted{.division = host.safety().guard_division,
                                   .shifts = host.safety().mask_shifts,
                                   .signed_overflow = host.safety().wrap_signed,
                                   .float_to_int = host.safety().clamp_float_to_int};
    guard_some_arithmetic{wanted}.run(host.plain(), messages, host.ranges());
    host.ranges().forget();
    detail::check_guard<defined_arithmetic>(host, messages, wanted);
  }
};

}  // namespace heddle::msl
