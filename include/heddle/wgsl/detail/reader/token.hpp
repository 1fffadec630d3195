// The tokens of WGSL.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include <heddle/ast/handles.hpp>
#include <heddle/core/enum_names.hpp>
#include <heddle/host/operators.hpp>

namespace heddle::wgsl::detail::parsing {

enum class token_kind : std::uint8_t {
  // In the order of `binary_operator`.
  plus,
  minus,
  star,
  slash,
  percent,
  ampersand,
  bar,
  caret,
  shift_left,
  shift_right,
  equal_equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  // The other tokens that can carry an expression on.
  and_and,
  or_or,
  minus_minus,
  // In the order of `binary_operator`.
  plus_equal,
  minus_equal,
  star_equal,
  slash_equal,
  percent_equal,
  ampersand_equal,
  bar_equal,
  caret_equal,
  shift_left_equal,
  shift_right_equal,

  plus_plus,
  equal,
  bang,
  tilde,
  arrow,
  at,
  colon,
  comma,
  semicolon,
  period,
  open_paren,
  close_paren,
  open_bracket,
  close_bracket,
  open_brace,
  close_brace,
  template_start,
  template_end,

  underscore,
  alias,
  break_,
  case_,
  const_,
  const_assert,
  continue_,
  continuing,
  default_,
  diagnostic,
  discard,
  else_,
  enable,
  false_,
  fn,
  for_,
  if_,
  let,
  loop,
  override_,
  requires_,
  return_,
  struct_,
  switch_,
  true_,
  var,
  while_,

  identifier,
  integer,
  real,
  end
};

constexpr auto names_of(token_kind /*tag*/) {
  return spellings({"+",
                    "-",
                    "*",
                    "/",
                    "%",
                    "&",
                    "|",
                    "^",
                    "<<",
                    ">>",
                    "==",
                    "!=",
                    "<",
                    "<=",
                    ">",
                    ">=",
                    "&&",
                    "||",
                    "--",
                    "+=",
                    "-=",
                    "*=",
                    "/=",
                    "%=",
                    "&=",
                    "|=",
                    "^=",
                    "<<=",
                    ">>=",
                    "++",
                    "=",
                    "!",
                    "~",
                    "->",
                    "@",
                    ":",
                    ",",
                    ";",
                    ".",
                    "(",
                    ")",
                    "[",
                    "]",
                    "{",
                    "}",
                    "<",
                    ">",
                    "_",
                    "alias",
                    "break",
                    "case",
                    "const",
                    "const_assert",
                    "continue",
                    "continuing",
                    "default",
                    "diagnostic",
                    "discard",
                    "else",
                    "enable",
                    "false",
                    "fn",
                    "for",
                    "if",
                    "let",
                    "loop",
                    "override",
                    "requires",
                    "return",
                    "struct",
                    "switch",
                    "true",
                    "var",
                    "while",
                    "a name",
                    "a number",
                    "a number",
                    "the end of the file"});
}

constexpr bool is_between(token_kind kind, token_kind first, token_kind last) {
  return kind >= first && kind <= last;
}

constexpr bool is_word(token_kind kind) {
  return is_between(kind, token_kind::underscore, token_kind::identifier);
}

constexpr bool is_infix(token_kind kind) {
  return kind <= token_kind::minus_minus;
}

constexpr bool is_compound_assignment(token_kind kind) {
  return is_between(kind, token_kind::plus_equal, token_kind::shift_right_equal);
}

// Of a binary operator or a compound assignment.
constexpr binary_operator operator_of(token_kind kind) {
  const token_kind first = is_infix(kind) ? token_kind::plus : token_kind::plus_equal;
  return static_cast<binary_operator>(static_cast<int>(kind) - static_cast<int>(first));
}

// Eight bytes. The payload is the name of a word, or the length of a number.
class token {
 public:
  static constexpr std::uint32_t largest_payload = 0xFFFFFFU;

  token() = default;
  constexpr token(token_kind kind, std::uint32_t offset, std::uint32_t payload = 0)
      : bits_(static_cast<std::uint32_t>(kind) | (payload << 8U)), offset_(offset) {}

  constexpr token_kind kind() const { return static_cast<token_kind>(bits_ & 0xFFU); }
  constexpr std::uint32_t offset() const { return offset_; }
  constexpr ast::name_id name() const { return ast::name_id(bits_ >> 8U); }
  constexpr std::uint32_t length() const { return bits_ >> 8U; }

  constexpr token moved_to(std::uint32_t offset) const {
    token moved = *this;
    moved.offset_ = offset;
    return moved;
  }

 private:
  std::uint32_t bits_;
  std::uint32_t offset_;
};

class token_set {
 public:
  constexpr token_set(std::initializer_list<token_kind> kinds) {
    for (const token_kind kind : kinds) {
      members_[static_cast<std::size_t>(kind)] = true;
    }
  }

  constexpr bool has(token each) const { return members_[static_cast<std::size_t>(each.kind())]; }

 private:
  std::array<bool, enum_names<token_kind>.size()> members_{};
};

}  // namespace heddle::wgsl::detail::parsing
