// Finds the name that the user most likely meant.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <string>
#include <string_view>

#include <heddle/core/diagnostics.hpp>

namespace heddle {

// Offer it each candidate, then append `hint()` to the message.
class spelling_guess {
 public:
  explicit spelling_guess(std::string_view written)
      : written_(written), distance_to_beat_(std::min<std::size_t>(written.size() / 3, 3) + 1) {}

  void consider(std::string_view candidate) {
    const std::size_t longer = std::max(candidate.size(), written_.size());
    const std::size_t shorter = std::min(candidate.size(), written_.size());
    if (shorter == 0 || longer > longest || longer - shorter >= distance_to_beat_) {
      return;
    }
    const std::size_t distance = distance_to(candidate);
    if (distance < distance_to_beat_) {
      distance_to_beat_ = distance;
      best_ = candidate;
    }
  }

  // "; did you mean 'x'?", or nothing if no candidate was close.
  std::string hint() const { return best_.empty() ? "" : concat("; did you mean '", best_, "'?"); }

 private:
  static constexpr std::size_t longest = 64;
  using row = std::array<std::size_t, longest + 1>;

  // How many letters must be inserted, deleted, replaced or swapped with a neighbour.
  std::size_t distance_to(std::string_view other) const {
    std::array<row, 3> rows{};
    for (std::size_t i = 0; i <= written_.size(); ++i) {
      row& current = rows[i % 3];
      const row& previous = rows[(i + 2) % 3];
      const row& earlier = rows[(i + 1) % 3];
      for (std::size_t j = 0; j <= other.size(); ++j) {
        if (i == 0 || j == 0) {
          current[j] = i + j;
          continue;
        }
        const std::size_t replaced = previous[j - 1] + (written_[i - 1] == other[j - 1] ? 0 : 1);
        current[j] = std::min({previous[j] + 1, current[j - 1] + 1, replaced});
        if (i > 1 && j > 1 && written_[i - 1] == other[j - 2] && written_[i - 2] == other[j - 1]) {
          current[j] = std::min(current[j], earlier[j - 2] + 1);
        }
      }
    }
    return rows[written_.size() % 3][other.size()];
  }

  std::string_view written_;
  std::string_view best_;
  std::size_t distance_to_beat_;
};

}  // namespace heddle
