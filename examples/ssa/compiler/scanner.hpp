// Splits the text form into words and single marks. `//` starts a comment.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "ssa/compiler/ir.hpp"

namespace ssa {

class scanner {
 public:
  explicit scanner(std::string_view text) : rest_(text) { advance(); }

  // Empty at the end of the text.
  std::string_view peek() const { return token_; }
  position where() const { return where_; }

  std::string_view next() {
    const std::string_view token = token_;
    advance();
    return token;
  }

  bool accept(std::string_view token) { return token_ == token && !next().empty(); }

  void expect(std::string_view token) {
    if (!accept(token)) {
      fail("expected '" + std::string(token) + "'");
    }
  }

  [[noreturn]] void fail(const std::string& message) const { throw error(where_, message); }

 private:
  static constexpr std::string_view word_characters =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.%@+-";

  void skip(std::size_t count) {
    for (const char skipped : rest_.substr(0, count)) {
      cursor_ = skipped == '\n' ? position{cursor_.line + 1, 1}
                                : position{cursor_.line, cursor_.column + 1};
    }
    rest_.remove_prefix(std::min(count, rest_.size()));
  }

  void advance() {
    skip(rest_.find_first_not_of(" \t\r\n"));
    while (rest_.starts_with("//")) {
      skip(rest_.find('\n'));
      skip(rest_.find_first_not_of(" \t\r\n"));
    }
    where_ = cursor_;
    token_ = rest_.substr(0, std::max<std::size_t>(rest_.find_first_not_of(word_characters), 1));
    skip(token_.size());
  }

  std::string_view rest_;
  std::string_view token_;
  position cursor_{1, 1};
  position where_;
};

}  // namespace ssa
