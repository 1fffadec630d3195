// The tokens of short words that the lexer has met. Most words are short and have been met, and
// such a word is one number, so it is found with one multiplication and one comparison.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <heddle/core/config.hpp>
#include <heddle/wgsl/detail/reader/bytes.hpp>
#include <heddle/wgsl/detail/reader/token.hpp>

namespace heddle::wgsl::detail::parsing {

// The size of the run of bytes that may be part of a word, or 0 if it does not fit a group.
template <std::size_t Size = 1>
HEDDLE_INLINE inline std::size_t short_word_size(const char* first) {
  if constexpr (Size > sizeof(byte_group)) {
    return 0;
  } else {
    return may_continue_word(first[Size]) ? short_word_size<Size + 1>(first) : Size;
  }
}

class recent_words {
 public:
  struct entry {
    byte_group letters;
    token word;
  };

  // Its entry holds the word if the letters are the same. A newer word replaces an older one.
  HEDDLE_INLINE entry& entry_for(byte_group letters) {
    return entries_[(letters * multiplier) >> (64U - index_bits)];
  }

 private:
  static constexpr unsigned index_bits = 8;
  static constexpr std::uint64_t multiplier = 0x9E3779B97F4A7C15U;

  std::array<entry, std::size_t{1} << index_bits> entries_{};
};

}  // namespace heddle::wgsl::detail::parsing
