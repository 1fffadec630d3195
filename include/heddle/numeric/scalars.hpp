// Scalar arithmetic as WGSL's constant expressions do it.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

#include <heddle/host/type_vocabulary.hpp>

namespace heddle::numeric {

// Stands for a float that overflowed or is outside a domain. Arithmetic carries it to the result.
inline constexpr double no_real = std::numeric_limits<double>::quiet_NaN();

constexpr double largest_real(scalar_kind kind) {
  if (kind == scalar_kind::f32) {
    return std::numeric_limits<float>::max();
  }
  return kind == scalar_kind::f16 ? 65504.0 : std::numeric_limits<double>::max();
}

constexpr int exponent_bias(scalar_kind kind) {
  if (kind == scalar_kind::f32) {
    return 127;
  }
  return kind == scalar_kind::f16 ? 15 : 1023;
}

// Ties go to the even neighbour, whatever the rounding mode.
inline double round_to_even(double value) {
  const bool is_tie = std::abs(value - std::trunc(value)) == 0.5;
  return is_tie ? 2 * std::round(value / 2) : std::round(value);
}

// The exponent of the last bit that an f16 of this magnitude keeps.
inline int half_quantum(double value) {
  return std::max(std::ilogb(value), -14) - 10;
}

// The nearest value of a float type, or `no_real` if `value` is outside its finite range.
inline double nearest_real(double value, scalar_kind kind) {
  if (!(std::abs(value) <= largest_real(kind))) {
    return no_real;
  }
  if (kind == scalar_kind::f32) {
    return static_cast<float>(value);
  }
  if (kind == scalar_kind::f16 && value != 0) {
    const int quantum = half_quantum(value);
    return std::ldexp(round_to_even(std::ldexp(value, -quantum)), quantum);
  }
  return value;
}

// `value` must be an f16.
inline std::uint32_t half_to_bits(double value) {
  const std::uint32_t sign = std::signbit(value) ? 0x8000U : 0U;
  if (value == 0) {
    return sign;
  }
  // The leading bit of a normal number carries into the exponent field.
  const int quantum = half_quantum(value);
  const auto significand = static_cast<std::uint32_t>(std::ldexp(std::abs(value), -quantum));
  return sign + (static_cast<std::uint32_t>(quantum + 24) << 10U) + significand;
}

inline double half_from_bits(std::uint32_t bits) {
  const auto exponent = static_cast<int>((bits >> 10U) & 0x1FU);
  if (exponent == 0x1F) {
    return no_real;
  }
  const std::uint32_t significand = (bits & 0x3FFU) + (exponent == 0 ? 0U : 0x400U);
  const double magnitude = std::ldexp(significand, std::max(exponent, 1) - 25);
  return (bits & 0x8000U) != 0 ? -magnitude : magnitude;
}

// A float that is rounded to its type after every operation, so formulas overflow where WGSL's do.
struct real {
  double value = 0;
  scalar_kind kind = scalar_kind::abstract_float;

  // An f32 result just past the largest one may round down to it, as it does in hardware.
  real with(double exact) const {
    if (kind == scalar_kind::f32 && std::abs(exact) < 0x1.ffffffp127) {
      return {static_cast<float>(exact), kind};
    }
    return {nearest_real(exact, kind), kind};
  }

  friend real operator-(real operand) { return {-operand.value, operand.kind}; }
  friend real operator+(real left, real right) { return left.with(left.value + right.value); }
  friend real operator-(real left, real right) { return left.with(left.value - right.value); }
  friend real operator*(real left, real right) { return left.with(left.value * right.value); }
  friend real operator/(real left, real right) {
    return left.with(right.value == 0 ? no_real : left.value / right.value);
  }
};

constexpr std::int64_t lowest_integer(scalar_kind kind) {
  if (kind == scalar_kind::i32) {
    return std::numeric_limits<std::int32_t>::min();
  }
  return kind == scalar_kind::u32 ? 0 : std::numeric_limits<std::int64_t>::min();
}

constexpr std::int64_t largest_integer(scalar_kind kind) {
  if (kind == scalar_kind::i32) {
    return std::numeric_limits<std::int32_t>::max();
  }
  return kind == scalar_kind::u32 ? std::numeric_limits<std::uint32_t>::max()
                                  : std::numeric_limits<std::int64_t>::max();
}

constexpr bool fits(std::int64_t value, scalar_kind kind) {
  return value >= lowest_integer(kind) && value <= largest_integer(kind);
}

// The integer of this type that has the same low bits.
constexpr std::int64_t wrap(std::uint64_t bits, scalar_kind kind) {
  if (kind == scalar_kind::i32) {
    return static_cast<std::int32_t>(bits);
  }
  return static_cast<std::int64_t>(kind == scalar_kind::u32 ? bits & 0xFFFFFFFFU : bits);
}

// Truncates, and stops at the last value that both types have.
inline std::int64_t real_to_integer(double value, scalar_kind from, scalar_kind to) {
  auto largest = static_cast<double>(largest_integer(to));
  if (from == scalar_kind::f32) {
    largest = std::nextafter(static_cast<float>(largest), 0.0F);
  }
  return static_cast<std::int64_t>(
      std::clamp(value, static_cast<double>(lowest_integer(to)), largest));
}

// The bits of the constant that a host means by `number`. Empty if a float is not finite.
inline std::optional<std::uint64_t> scalar_bits(double number, scalar_kind kind) {
  if (is_float(kind)) {
    const double rounded = nearest_real(number, kind);
    return std::isnan(rounded) ? std::nullopt
                               : std::optional(std::bit_cast<std::uint64_t>(rounded));
  }
  if (kind == scalar_kind::boolean) {
    return number != 0 ? 1 : 0;
  }
  const double bounded = std::isnan(number) ? 0 : std::clamp(number, -0x1p62, 0x1p62);
  return wrap(static_cast<std::uint64_t>(static_cast<std::int64_t>(bounded)), kind);
}

// Converts the bits of a scalar constant as a constructor does. Empty if the value does not fit.
inline std::optional<std::uint64_t> convert_scalar(std::uint64_t bits, scalar_kind from,
                                                   scalar_kind to) {
  const auto integer = static_cast<std::int64_t>(bits);
  const double number = is_float(from) ? std::bit_cast<double>(bits) : static_cast<double>(integer);
  if (is_float(to)) {
    return scalar_bits(number, to);
  }
  if (to == scalar_kind::boolean) {
    return number != 0 ? 1 : 0;
  }
  if (is_float(from)) {
    return real_to_integer(number, from, to);
  }
  if (from == scalar_kind::abstract_int && !fits(integer, to)) {
    return std::nullopt;
  }
  return wrap(bits, to);
}

}  // namespace heddle::numeric
