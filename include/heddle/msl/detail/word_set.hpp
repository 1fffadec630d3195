// A hash table of the words of a text, which the compiler builds.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <heddle/core/word_index.hpp>

namespace heddle::msl::detail {

// Words are numbered from 1, in the order of the text.
class word_set {
 public:
  static constexpr std::size_t most_words = 320;

  consteval explicit word_set(std::string_view text) : text_(text) {
    std::uint16_t number = 1;
    for (std::size_t first = 0; first < text.size(); ++number) {
      const std::size_t end = std::min(text.find(' ', first), text.size());
      index_.add(hash(text.substr(first, end - first)), number);
      words_[number] = {static_cast<std::uint16_t>(first), static_cast<std::uint16_t>(end - first)};
      first = end + 1;
    }
  }

  constexpr std::string_view operator[](std::size_t number) const {
    return {text_.data() + words_[number].first, words_[number].size};
  }

  // 0 if the word, which is not empty, is not in the set.
  constexpr std::size_t find(std::string_view word) const {
    return index_.find(hash(word), [&](std::size_t number) {
      const std::string_view known = (*this)[number];
      return known.size() == word.size() && known[0] == word[0] && known == word;
    });
  }

  constexpr bool contains(std::string_view word) const { return find(word) != 0; }

 private:
  struct entry {
    std::uint16_t first = 0;
    std::uint16_t size = 0;
  };

  // Three characters and the length tell these words apart well enough.
  static constexpr std::size_t hash(std::string_view word) {
    const auto at = [&](std::size_t index) -> std::size_t {
      return static_cast<unsigned char>(word[index]);
    };
    return at(0) * 617 + at(word.size() / 2) * 127 + at(word.size() - 1) * 29 + word.size();
  }

  std::string_view text_;
  word_index index_;
  std::array<entry, most_words> words_{};
};

}  // namespace heddle::msl::detail
