// Makes the names `tmp`, `tmp_1`, `tmp_2` and so on, past the greatest number that it has seen.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <heddle/core/diagnostics.hpp>
#include <heddle/core/side_table.hpp>

namespace heddle::detail {

class numbered_names {
 public:
  constexpr void see(std::string_view name) {
    constexpr std::size_t longest_suffix = 18;
    const std::string_view stem = stem_of(name);
    const std::string_view suffix = name.substr(stem.size());
    std::uint64_t number = 0;
    for (const char digit : suffix.size() <= longest_suffix ? suffix : "") {
      number = digit == '_' ? 0 : 10 * number + static_cast<std::uint64_t>(digit - '0');
    }
    std::uint64_t& next = next_[std::string(stem)];
    next = std::max(next, number + 1);
  }

  constexpr std::string fresh(std::string_view name) {
    const std::string stem(stem_of(name));
    const std::uint64_t number = next_[stem]++;
    if (number == 0 && !stem.empty() && stem_of(stem) == stem) {
      return concat(stem);
    }
    return concat(stem, '_', number);
  }

 private:
  // A name without its last `_12`.
  static constexpr std::string_view stem_of(std::string_view name) {
    const std::size_t end = name.find_last_not_of("0123456789");
    return end < name.size() && name[end] == '_' ? name.substr(0, end) : name;
  }

  side_table<std::string, std::uint64_t> next_;
};

}  // namespace heddle::detail
