// Makes names that are neither reserved nor in use.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include <boost/unordered/unordered_flat_set.hpp>

#include <heddle/core/characters.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/core/side_table.hpp>

namespace heddle::detail {

// Takes one character of several bytes from the front of UTF-8 text, and spells it as `u03b1`.
inline std::string take_escaped(std::string_view& text) {
  const std::uint32_t code = take_character(text).code;
  std::array<char, 8> digits{};
  const std::string hex(digits.data(),
                        std::to_chars(digits.data(), digits.data() + 8, code, 16).ptr);
  return concat('u', std::string(4 - std::min<std::size_t>(hex.size(), 4), '0'), hex);
}

// What a new name is built on. C++ and GLSL reserve two underscores in a row.
inline std::string stem_of(std::string_view name, bool ascii_only) {
  std::string stem;
  while (!name.empty()) {
    if (ascii_only && !is_ascii_byte(name[0])) {
      stem += take_escaped(name);
      continue;
    }
    if (name[0] != '_' || !stem.ends_with('_')) {
      stem += name[0];
    }
    name.remove_prefix(1);
  }
  return stem;
}

// The names `a` to `Z`, then `aa` and so on.
inline std::string short_name(std::size_t number) {
  constexpr std::string_view characters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  constexpr std::size_t letters = 52;
  std::string name(1, characters[number % letters]);
  for (number /= letters; number != 0; number = (number - 1) / characters.size()) {
    name += characters[(number - 1) % characters.size()];
  }
  return name;
}

class name_supply {
 public:
  using predicate = std::function<bool(std::string_view)>;

  // `is_taken` may stand in for `mark_taken`.
  name_supply(predicate is_reserved, bool ascii_only, predicate is_taken = {})
      : is_reserved_(std::move(is_reserved)),
        is_taken_(std::move(is_taken)),
        ascii_only_(ascii_only) {}

  void mark_taken(std::string_view name) { taken_.emplace(name); }

  // A name as close to `old` as it can be: `old_1`, or `v_old` if its prefix is what is reserved.
  // It is empty if the predicate leaves no name free.
  std::string fresh(std::string_view old) {
    const std::string stem = stem_of(old, ascii_only_);
    const std::string prefixed = concat(stem.starts_with('_') ? "v" : "v_", stem);
    for (const std::string& base : {stem, prefixed, std::string("v")}) {
      std::uint32_t& suffix = last_suffix_[base];
      const auto next = [&] {
        return suffix++ == 0 ? base : concat(base, base.ends_with('_') ? "" : "_", suffix - 1);
      };
      if (std::string name = first_free(next); !name.empty()) {
        return name;
      }
    }
    return {};
  }

  std::string next_short() {
    return first_free([&] { return short_name(short_names_++); });
  }

 private:
  // A long run of reserved candidates means that all of them are.
  template <class Next>
  std::string first_free(Next next) {
    constexpr int patience = 200;
    for (int refusals = 0; refusals < patience;) {
      std::string name = next();
      if (is_reserved_(name)) {
        ++refusals;
      } else if (!(is_taken_ && is_taken_(name)) && taken_.insert(name).second) {
        return name;
      }
    }
    return {};
  }

  predicate is_reserved_;
  predicate is_taken_;
  bool ascii_only_;
  boost::unordered_flat_set<std::string> taken_;
  side_table<std::string, std::uint32_t> last_suffix_;
  std::size_t short_names_ = 0;
};

}  // namespace heddle::detail
