// The tokens of an `operations::formula`, and what it does with its operands.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include <heddle/core/characters.hpp>
#include <heddle/host/builtin_function.hpp>

namespace heddle::ast::detail::importing {

inline constexpr std::size_t max_formula_operands = 10;

// The number of `$0` to `$9`.
constexpr std::optional<std::size_t> operand_named(std::string_view token) {
  const bool is_operand = token.size() == 2 && token[0] == '$' && is_digit(token[1]);
  return is_operand ? std::optional(static_cast<std::size_t>(token[1] - '0')) : std::nullopt;
}

// The token after the last is empty.
class formula_tokens {
 public:
  explicit formula_tokens(std::string_view text) : rest_(text) { next(); }

  std::string_view peek() const { return rest_.substr(0, size_); }
  std::string_view rest() const { return rest_; }
  bool accept(std::string_view token) { return peek() == token && !next().empty(); }

  std::string_view next() {
    const std::string_view token = peek();
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' ', token.size()), rest_.size()));
    size_ = 0;
    while (size_ < rest_.size() &&
           (is_word(rest_[size_]) || (rest_[size_] == '.' && is_digit(rest_[0])))) {
      ++size_;
    }
    if (size_ == 0) {
      size_ = rest_.size() > 1 && is_pair(rest_[0], rest_[1]) ? 2 : 1;
    }
    return token;
  }

 private:
  static bool is_word(char c) { return is_ascii_word_character(c) || c == '$'; }

  static bool is_pair(char first, char second) {
    const bool is_angle = first == '<' || first == '>';
    return second == '=' ? is_angle || first == '=' || first == '!' : is_angle && second == first;
  }

  std::string_view rest_;
  std::size_t size_ = 0;
};

struct formula_facts {
  std::array<std::size_t, max_formula_operands> uses{};
  std::array<bool, max_formula_operands> is_atomic{};  // An atomic function takes it first.
  bool assigns = false;                                // It may write an operand.
};

inline formula_facts survey(std::string_view text) {
  formula_facts facts;
  formula_tokens tokens(text);
  bool is_let = false;
  bool follows_atomic = false;
  for (std::string_view token = tokens.next(); !token.empty(); token = tokens.next()) {
    if (const std::optional<std::size_t> index = operand_named(token)) {
      ++facts.uses[*index];
      facts.is_atomic[*index] = facts.is_atomic[*index] || follows_atomic;
    }
    facts.assigns = facts.assigns || (token == "=" && !is_let);
    is_let = token == "let" || (is_let && token != ";");
    if (token.size() > 1 && tokens.accept("(")) {
      const std::optional<builtin_function> callee = from_name<builtin_function>(token);
      follows_atomic = callee && family_of(*callee) == builtin_family::atomic;
    } else {
      follows_atomic = follows_atomic && token == "&";
    }
  }
  return facts;
}

}  // namespace heddle::ast::detail::importing
