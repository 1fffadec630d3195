// The code points of WGSL text beyond ASCII.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <string>
#include <string_view>

#include <heddle/core/characters.hpp>
#include <heddle/wgsl/detail/reader/identifier_runs.hpp>

namespace heddle::wgsl::detail::parsing {

struct code_point {
  std::uint32_t value = 0;
  std::uint32_t size = 0;  // In bytes; 0 if they are not valid UTF-8.
};

// `bytes` starts with a byte beyond ASCII, and ends with a NUL.
inline code_point decode_utf8(const char* bytes) {
  std::size_t size = 1;
  while (size < 4 && bytes[size] != '\0') {
    ++size;
  }
  std::string_view rest(bytes, size);
  const char32_t code = take_character(rest).code;
  const auto taken = static_cast<std::uint32_t>(size - rest.size());
  return taken == 1 ? code_point{} : code_point{code, taken};
}

constexpr bool is_line_break(std::uint32_t value) {
  return (value >= '\n' && value <= '\r') || value == 0x85 || value == 0x2028 || value == 0x2029;
}

constexpr bool is_direction_mark(std::uint32_t value) {
  return value == 0x200E || value == 0x200F;
}

enum class identifier_role : std::uint8_t { none, continues, starts };

constexpr identifier_role role_in_identifier(std::uint32_t value) {
  if (value < 0x80) {
    return identifier_role::none;
  }
  const auto* const next_run = std::upper_bound(std::begin(identifier_runs),
                                                std::end(identifier_runs), (value << 4U) | 0xFU);
  return static_cast<identifier_role>(next_run[-1] & 0xFU);
}

// `'$'` for a visible ASCII character, and `U+00A0` for any other.
inline std::string describe_character(std::uint32_t value) {
  if (value > ' ' && value <= '~') {
    return {'\'', static_cast<char>(value), '\''};
  }
  std::string digits;
  for (; value != 0 || digits.size() < 4; value /= 16) {
    digits.insert(digits.begin(), "0123456789ABCDEF"[value % 16]);
  }
  return "U+" + digits;
}

}  // namespace heddle::wgsl::detail::parsing
