// The operators that hosts and the reference AST share. Each means what it does in WGSL.
#pragma once

#include <cstdint>

#include <heddle/core/enum_names.hpp>

namespace heddle {

enum class unary_operator : std::uint8_t { negate, complement, logical_not };

constexpr auto names_of(unary_operator /*tag*/) {
  return spellings({"-", "~", "!"});
}

enum class binary_operator : std::uint8_t {
  add,
  subtract,
  multiply,
  divide,
  remainder,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal
};

constexpr auto names_of(binary_operator /*tag*/) {
  return spellings(
      {"+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", "==", "!=", "<", "<=", ">", ">="});
}

constexpr bool is_comparison(binary_operator operation) {
  return operation >= binary_operator::equal;
}

constexpr bool is_shift(binary_operator operation) {
  return operation == binary_operator::shift_left || operation == binary_operator::shift_right;
}

}  // namespace heddle
