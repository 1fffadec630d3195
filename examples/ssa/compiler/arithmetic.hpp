// What each operation does to one scalar. The edge cases are WGSL's.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "ssa/compiler/ir.hpp"

namespace ssa {

template <class Number>
bool compare(opcode code, Number left, Number right) {
  switch (code) {
    case opcode::equal:
      return left == right;
    case opcode::not_equal:
      return left != right;
    case opcode::less:
      return left < right;
    case opcode::less_equal:
      return left <= right;
    case opcode::greater:
      return left > right;
    default:
      return left >= right;
  }
}

template <class Number>
Number divide(opcode code, Number left, Number right) {
  if constexpr (std::is_floating_point_v<Number>) {
    return code == opcode::divide ? left / right : std::fmod(left, right);
  } else {
    const Number divisor = right == 0 ? 1 : right;
    return code == opcode::divide ? left / divisor : left % divisor;
  }
}

// Integers are computed in 64 bits, where nothing overflows but the product of two `u32`.
template <class Number>
Number calculate(opcode code, Number left, Number right) {
  switch (code) {
    case opcode::min:
      return std::min(left, right);
    case opcode::max:
      return std::max(left, right);
    case opcode::negate:
      return -left;
    case opcode::add:
      return left + right;
    case opcode::subtract:
      return left - right;
    case opcode::multiply:
      return left * right;
    default:
      return divide(code, left, right);
  }
}

inline std::int64_t widen(type_kind kind, std::uint32_t bits) {
  return kind == type_kind::i32 ? std::int64_t{static_cast<std::int32_t>(bits)} : bits;
}

inline std::uint32_t apply(opcode code, type_kind kind, std::uint32_t left, std::uint32_t right) {
  if (kind == type_kind::f32) {
    const auto first = std::bit_cast<float>(left);
    const auto second = std::bit_cast<float>(right);
    return code >= opcode::equal ? static_cast<std::uint32_t>(compare(code, first, second))
                                 : std::bit_cast<std::uint32_t>(calculate(code, first, second));
  }
  switch (code) {
    case opcode::complement:
      return ~left;
    case opcode::not_:
      return left ^ 1U;
    case opcode::multiply:
      return left * right;
    case opcode::and_:
      return left & right;
    case opcode::or_:
      return left | right;
    case opcode::xor_:
      return left ^ right;
    case opcode::shift_left:
      return left << (right % 32);
    case opcode::shift_right:
      return static_cast<std::uint32_t>(widen(kind, left) >> (right % 32));
    default:
      return static_cast<std::uint32_t>(
          code >= opcode::equal ? compare(code, widen(kind, left), widen(kind, right))
                                : calculate(code, widen(kind, left), widen(kind, right)));
  }
}

inline std::uint32_t convert(type_kind from, type_kind to, std::uint32_t bits) {
  const double number = from == type_kind::f32 ? static_cast<double>(std::bit_cast<float>(bits))
                                               : static_cast<double>(widen(from, bits));
  if (to == type_kind::boolean) {
    return number != 0 ? 1 : 0;
  }
  if (to == type_kind::f32) {
    return std::bit_cast<std::uint32_t>(static_cast<float>(number));
  }
  if (from != type_kind::f32 || std::isnan(number)) {
    return from == type_kind::f32 ? 0 : bits;
  }
  // The limits are the outermost integers that a float can hold exactly.
  const double limited = to == type_kind::i32 ? std::clamp(number, -0x1p31, 0x1p31 - 128)
                                              : std::clamp(number, 0.0, 0x1p32 - 256);
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(limited));
}

}  // namespace ssa
