// Finds where a name is declared in GLSL, for a message.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace heddle::glsl::detail {

// The offset of the first use of a word that is outside braces, or else of its first use anywhere,
// or `npos`. Comments and directives do not count.
inline std::size_t find_word(std::string_view text, std::string_view word) {
  constexpr std::string_view letters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
  std::size_t first = text.npos;
  std::ptrdiff_t depth = 0;
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    std::size_t size = std::max<std::size_t>(rest.find_first_not_of(letters), 1);
    if (rest.starts_with("//") || rest.starts_with('#')) {
      size = rest.find_first_of("\r\n");
    } else if (rest.starts_with("/*")) {
      size = rest.find("*/", 2);
    } else if (rest.substr(0, size) == word) {
      if (depth == 0) {
        return at;
      }
      first = std::min(first, at);
    }
    depth += (rest.starts_with('{') ? 1 : 0) - (rest.starts_with('}') ? 1 : 0);
    at += std::min(size, rest.size());
  }
  return first;
}

}  // namespace heddle::glsl::detail
