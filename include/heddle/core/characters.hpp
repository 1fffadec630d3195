// Classes of characters, and reading text that may not be valid UTF-8.
#pragma once

#include <cstddef>
#include <string_view>

#include <boost/nowide/utf/utf.hpp>

namespace heddle {

constexpr bool is_ascii_byte(char byte) {
  return static_cast<unsigned char>(byte) < 0x80U;
}

constexpr bool is_ascii(std::string_view text) {
  char all_bits = 0;
  for (const char byte : text) {
    all_bits = static_cast<char>(all_bits | byte);
  }
  return is_ascii_byte(all_bits);
}

constexpr bool is_digit(char byte) {
  return byte >= '0' && byte <= '9';
}

constexpr bool is_ascii_letter(char byte) {
  return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z');
}

// What the names of C and its like are made of.
constexpr bool is_ascii_word_character(char byte) {
  return is_ascii_letter(byte) || is_digit(byte) || byte == '_';
}

struct character {
  char32_t code = 0;
  std::string_view bytes{};
};

inline constexpr character replacement_character{0xFFFD, "\xEF\xBF\xBD"};

// Removes the first character of `text`. A byte that starts none counts as U+FFFD.
inline character take_character(std::string_view& text) {
  namespace utf = boost::nowide::utf;
  const char* next = text.data();
  const utf::code_point code = utf::utf_traits<char>::decode(next, next + text.size());
  if (code == utf::illegal || code == utf::incomplete) {
    text.remove_prefix(1);
    return replacement_character;
  }
  const std::string_view bytes = text.substr(0, static_cast<std::size_t>(next - text.data()));
  text.remove_prefix(bytes.size());
  return {code, bytes};
}

// Whether a terminal would act on it: control codes, line breaks and changes of direction.
constexpr bool is_control(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0x61C || code == 0x200E ||
         code == 0x200F || (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

}  // namespace heddle
