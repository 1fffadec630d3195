// Where an operand needs parentheses. The rules are WGSL's, which refuses to mix operators whose
// order people forget, as in `a & b | c`. They suit C++ too, where compilers warn of the same
// mixes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <heddle/host/operators.hpp>

namespace heddle::ast::text {

// From the loosest to the tightest. `primary` includes calls, members and subscripts.
enum class precedence : std::uint8_t {
  conditional,
  logical_or,
  logical_and,
  bit_or,
  bit_xor,
  bit_and,
  comparison,
  shift,
  additive,
  multiplicative,
  unary,
  primary
};

constexpr precedence precedence_of(binary_operator operation) {
  using enum precedence;
  constexpr std::array before_comparisons{additive,       additive, multiplicative, multiplicative,
                                          multiplicative, bit_and,  bit_or,         bit_xor,
                                          shift,          shift};
  return is_comparison(operation) ? comparison
                                  : before_comparisons[static_cast<std::size_t>(operation)];
}

// The expressions that can stand in some position without parentheses: a bit for each precedence.
// The bits from 16 up are free for an emitter's own use.
using position = std::uint32_t;

constexpr position only(precedence level) {
  return position{1} << static_cast<unsigned>(level);
}

constexpr position at_least(precedence level) {
  return 2 * only(precedence::primary) - only(level);
}

inline constexpr position anywhere = at_least(precedence::conditional);

constexpr bool fits(precedence operand, position where) {
  return (where & only(operand)) != 0;
}

constexpr position right_of(precedence operation) {
  switch (operation) {
    case precedence::conditional:
      return at_least(precedence::logical_or);
    case precedence::logical_or:
    case precedence::logical_and:
      return at_least(precedence::comparison);
    case precedence::comparison:
      return at_least(precedence::shift);
    case precedence::additive:
      return at_least(precedence::multiplicative);
    default:
      return at_least(precedence::unary);
  }
}

// Comparisons, shifts and conditionals do not chain.
constexpr position left_of(precedence operation) {
  const bool chains = operation != precedence::comparison && operation != precedence::shift &&
                      operation != precedence::conditional;
  return right_of(operation) | (chains ? only(operation) : 0);
}

}  // namespace heddle::ast::text
