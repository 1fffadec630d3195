// What each byte means to the lexer, and how it steps over runs of bytes. The text ends with
// `text_padding` NULs, so no scan tests for its end.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include <heddle/core/config.hpp>
#include <heddle/wgsl/detail/reader/token.hpp>
#include <heddle/wgsl/detail/reader/unicode.hpp>

namespace heddle::wgsl::detail::parsing {

// What the lexer does on meeting a byte between tokens.
enum class byte_class : std::uint8_t {
  letter,
  digit,
  beyond_ascii,
  blank,
  single,     // Always a token by itself.
  operator_,  // May be doubled, or followed by `=`.
  opener,     // `(` and `[`.
  closer,     // `)` and `]`.
  separator,  // `;` and `:`.
  open_brace,
  close_brace,
  period,
  slash,
  less,
  greater,
  other
};

// The tokens that start with one byte. `end` stands for none.
struct byte_entry {
  byte_class action = byte_class::other;
  token_kind alone = token_kind::end;
  token_kind doubled = token_kind::end;
  token_kind with_equal = token_kind::end;
};

inline constexpr auto byte_entries = [] {
  std::array<byte_entry, 256> table{};
  const auto classify = [&](std::string_view bytes, byte_class action) {
    for (const char byte : bytes) {
      table[static_cast<std::uint8_t>(byte)].action = action;
    }
  };
  for (std::size_t byte = 0x80; byte < table.size(); ++byte) {
    table[byte].action = byte_class::beyond_ascii;
  }
  classify("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_", byte_class::letter);
  classify("0123456789", byte_class::digit);
  classify(" \t\n\v\f\r", byte_class::blank);
  classify(",@~", byte_class::single);
  classify("+-*%&|^=!", byte_class::operator_);
  classify("([", byte_class::opener);
  classify(")]", byte_class::closer);
  classify(";:", byte_class::separator);
  classify("{", byte_class::open_brace);
  classify("}", byte_class::close_brace);
  classify(".", byte_class::period);
  classify("/", byte_class::slash);
  classify("<", byte_class::less);
  classify(">", byte_class::greater);
  for (std::uint8_t index = 0; token_kind{index} < token_kind::template_start; ++index) {
    const std::string_view text = name_of(token_kind{index});
    byte_entry& entry = table[static_cast<std::uint8_t>(text[0])];
    if (text.size() == 1) {
      entry.alone = token_kind{index};
    } else if (text.size() == 2 && text[1] == '=') {
      entry.with_equal = token_kind{index};
    } else if (text.size() == 2 && text[1] == text[0]) {
      entry.doubled = token_kind{index};
    }
  }
  return table;
}();

constexpr const byte_entry& entry_of(char byte) {
  return byte_entries[static_cast<std::uint8_t>(byte)];
}

constexpr bool is_alphanumeric(char byte) {
  return entry_of(byte).action <= byte_class::digit;
}

constexpr bool may_continue_word(char byte) {
  return entry_of(byte).action <= byte_class::beyond_ascii;
}

constexpr bool is_ascii(char byte) {
  return static_cast<std::uint8_t>(byte) < 0x80;
}

// Eight bytes are tested at once, as one number.
using byte_group = std::uint64_t;

inline constexpr std::size_t text_padding = sizeof(byte_group);

constexpr byte_group eight_of(std::uint8_t byte) {
  return byte * (~byte_group{0} / 0xFFU);
}

constexpr bool is_all_ascii(byte_group group) {
  return (group & eight_of(0x80)) == 0;
}

inline byte_group group_at(const char* at) {
  byte_group group = 0;
  std::memcpy(&group, at, sizeof(group));
  return group;
}

// The first `size` bytes, and zeros.
inline byte_group group_at(const char* at, std::size_t size) {
  constexpr const char* ones_then_zeros = "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\0\0\0\0\0\0\0";
  return group_at(at) & group_at(ones_then_zeros + sizeof(byte_group) - size);
}

// Steps to the first byte for which `mark(group)` sets any bit.
template <class Mark>
HEDDLE_INLINE inline const char* find_marked(const char* at, Mark mark) {
  while (mark(group_at(at)) == 0) {
    at += sizeof(byte_group);
  }
  const byte_group marks = mark(group_at(at));
  const int bits = std::endian::native == std::endian::little ? std::countr_zero(marks)
                                                              : std::countl_zero(marks);
  return at + static_cast<unsigned>(bits) / 8U;
}

HEDDLE_INLINE inline const char* skip_spaces(const char* at) {
  return find_marked(at, [](byte_group group) { return group ^ eight_of(' '); });
}

// Stops at a line break, a NUL, and any other byte that is a low control or not ASCII.
inline const char* skip_plain_text(const char* at) {
  return find_marked(at, [](byte_group group) {
    const byte_group above_return = (group & eight_of(0x7F)) + eight_of(0x7F - '\r');
    return (group | ~above_return) & eight_of(0x80);
  });
}

inline const char* skip_alphanumerics(const char* at) {
  while (true) {
    if (!is_alphanumeric(at[0])) {
      return at;
    }
    if (!is_alphanumeric(at[1])) {
      return at + 1;
    }
    at += 2;
  }
}

// The size is 0 at a NUL and at invalid UTF-8.
inline code_point character_at(const char* at) {
  if (is_ascii(*at)) {
    return {static_cast<std::uint8_t>(*at), *at == '\0' ? 0U : 1U};
  }
  return decode_utf8(at);
}

HEDDLE_COLD inline const char* skip_unicode_word(const char* at) {
  while (true) {
    at = skip_alphanumerics(at);
    const code_point next = is_ascii(*at) ? code_point{} : decode_utf8(at);
    if (role_in_identifier(next.value) == identifier_role::none) {
      return at;
    }
    at += next.size;
  }
}

// Stops at the line break, or at what is no character.
HEDDLE_NOINLINE inline const char* skip_line_comment(const char* at) {
  while (true) {
    at = skip_plain_text(at);
    const code_point next = character_at(at);
    if (next.size == 0 || is_line_break(next.value)) {
      return at;
    }
    at += next.size;
  }
}

struct comment_end {
  const char* at = nullptr;
  bool is_closed = false;  // If not, `at` is at what is no character.
};

// Starts after the `/*`. Comments nest.
HEDDLE_NOINLINE inline comment_end skip_block_comment(const char* at) {
  for (std::size_t open = 1; open != 0;) {
    while (static_cast<signed char>(*at) > 0 && *at != '*' && *at != '/') {
      ++at;
    }
    if (at[0] == '*' && at[1] == '/') {
      --open;
      at += 2;
    } else if (at[0] == '/' && at[1] == '*') {
      ++open;
      at += 2;
    } else if (character_at(at).size != 0) {
      at += character_at(at).size;
    } else {
      return {at, false};
    }
  }
  return {at, true};
}

}  // namespace heddle::wgsl::detail::parsing
