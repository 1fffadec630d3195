// An observer that adds up the time of each pass, over any number of runs.
//
//   heddle::pass_timer timer;
//   auto result = lower(host, timer);
//   std::cerr << timer.table();
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/core/diagnostics.hpp>

namespace heddle {

template <class Clock>
concept timing_clock = requires {
  { Clock::now() - Clock::now() } -> std::convertible_to<std::chrono::nanoseconds>;
};

struct pass_time {
  std::string name{};
  std::chrono::nanoseconds time{};
  std::size_t runs = 0;
};

template <timing_clock Clock = std::chrono::steady_clock>
class pass_timer {
 public:
  template <class Host>
  void before(std::string_view /*name*/, const Host& /*host*/) {
    start_ = Clock::now();
  }

  template <class Host>
  void after(std::string_view name, const Host& /*host*/) {
    const std::chrono::nanoseconds time = Clock::now() - start_;
    const auto known = std::ranges::find(passes_, name, &pass_time::name);
    pass_time& entry =
        known != passes_.end() ? *known : passes_.emplace_back(pass_time{std::string(name)});
    entry.time += time;
    ++entry.runs;
  }

  // One entry for each name, in order of first run.
  std::span<const pass_time> passes() const { return passes_; }

  std::chrono::nanoseconds total() const {
    std::chrono::nanoseconds sum{};
    for (const pass_time& entry : passes_) {
      sum += entry.time;
    }
    return sum;
  }

  // A line such as `       0.125 ms  validate` for each pass, and one for the total.
  std::string table() const {
    std::string text;
    for (const pass_time& entry : passes_) {
      text += line(entry.name, entry.time);
    }
    return text + line("total", total());
  }

 private:
  // Built from integers, so that the locale has no say.
  static std::string line(std::string_view name, std::chrono::nanoseconds time) {
    constexpr std::size_t width = 12;
    const auto microseconds = std::chrono::round<std::chrono::microseconds>(time).count();
    const std::string decimals = std::to_string(1000 + microseconds % 1000).substr(1);
    const std::string number = concat(microseconds / 1000, '.', decimals);
    const std::string padding(width - std::min(width, number.size()), ' ');
    return concat(padding, number, " ms  ", name, '\n');
  }

  decltype(Clock::now()) start_{};
  std::vector<pass_time> passes_;
};

}  // namespace heddle
