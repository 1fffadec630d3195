// Runs the generic demote_to_helper. `discard_fragment()` makes the invocation a helper, but some
// GPUs still perform its stores. No report clears any family of them.
#pragma once

#include <string_view>

#include <heddle/msl/detail/lowering.hpp>
#include <heddle/transform/demote_to_helper.hpp>

namespace heddle::msl {

struct demote_to_helper : detail::lowering {
  static constexpr std::string_view name = "demote-to-helper";
  static constexpr auto needs = properties<prepared>;
  static constexpr auto establishes = properties<unless_waived<masked_writes>>;

  static void run(target& host, diagnostics& messages) {
    heddle::demote_to_helper{.defers_discard = false}.run(host.plain(), messages);
    detail::check_guard<masked_writes>(host, messages);
  }
};

}  // namespace heddle::msl
