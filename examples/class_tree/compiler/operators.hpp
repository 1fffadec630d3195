// The operators and built-in functions, and how they are written.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace class_tree {

enum class opcode : std::uint8_t {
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
  greater_equal,
  negate,
  complement,
  logical_not
};

constexpr bool is_arithmetic(opcode operation) {
  return operation < opcode::equal;
}

constexpr bool is_unary(opcode operation) {
  return operation >= opcode::negate;
}

// A larger precedence binds tighter.
namespace precedence {
inline constexpr int comma = 1;
inline constexpr int assignment = 2;
inline constexpr int logical_or = 3;
inline constexpr int logical_and = 4;
inline constexpr int prefix = 13;
inline constexpr int postfix = 14;
}  // namespace precedence

struct operator_syntax {
  std::string_view text;
  int precedence = precedence::prefix;
};

// In the order of `opcode`.
inline constexpr auto operator_table = std::to_array<operator_syntax>({{"+", 11},
                                                                       {"-", 11},
                                                                       {"*", 12},
                                                                       {"/", 12},
                                                                       {"%", 12},
                                                                       {"&", 7},
                                                                       {"|", 5},
                                                                       {"^", 6},
                                                                       {"<<", 10},
                                                                       {">>", 10},
                                                                       {"==", 8},
                                                                       {"!=", 8},
                                                                       {"<", 9},
                                                                       {"<=", 9},
                                                                       {">", 9},
                                                                       {">=", 9},
                                                                       {"-"},
                                                                       {"~"},
                                                                       {"!"}});

constexpr operator_syntax syntax_of(opcode operation) {
  return operator_table[static_cast<std::size_t>(operation)];
}

enum class builtin : std::uint8_t { barrier, min, max, clamp };

struct builtin_syntax {
  std::string_view name;
  std::size_t argument_count = 0;
};

// In the order of `builtin`.
inline constexpr auto builtin_table =
    std::to_array<builtin_syntax>({{"barrier", 0}, {"min", 2}, {"max", 2}, {"clamp", 3}});

constexpr builtin_syntax syntax_of(builtin function) {
  return builtin_table[static_cast<std::size_t>(function)];
}

}  // namespace class_tree
