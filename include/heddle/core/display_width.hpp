// How many cells of a terminal a character takes. `wcwidth` would depend on the locale.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include <heddle/core/detail/width_runs.hpp>

namespace heddle {

namespace detail {

constexpr bool is_in_runs(std::span<const char32_t> runs, char32_t character) {
  return (std::upper_bound(runs.begin(), runs.end(), character) - runs.begin()) % 2 == 1;
}

}  // namespace detail

constexpr std::size_t display_width(char32_t character) {
  if (detail::is_in_runs(detail::zero_width_runs, character)) {
    return 0;
  }
  return detail::is_in_runs(detail::double_width_runs, character) ? 2 : 1;
}

}  // namespace heddle
