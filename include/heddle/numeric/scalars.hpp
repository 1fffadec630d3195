// Scalar arithmetic as WGSL's constant expressions do it.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <optional>

#include <heddle/host/scalar_set.hpp>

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
  return is_unsigned(kind) ? 0 : std::numeric_limits<std::int64_t>::min() >> (64 - width_of(kind));
}

// For a u64, the largest that is also an i64.
constexpr std::int64_t largest_integer(scalar_kind kind) {
  const unsigned value_bits = std::min(width_of(kind) - (is_unsigned(kind) ? 0 : 1), 63U);
  return std::numeric_limits<std::int64_t>::max() >> (63 - value_bits);
}

constexpr bool fits(std::int64_t value, scalar_kind kind) {
  return value >= lowest_integer(kind) && value <= largest_integer(kind);
}

// Brings in zeros or copies of the sign, as the type does.
constexpr std::int64_t shift_right(std::uint64_t bits, unsigned count, scalar_kind kind) {
  return is_unsigned(kind) ? static_cast<std::int64_t>(bits >> count)
                           : static_cast<std::int64_t>(bits) >> count;
}

// The integer of this type that has the same low bits. A large u64 is negative as an int64_t.
constexpr std::int64_t wrap(std::uint64_t bits, scalar_kind kind) {
  const unsigned spare = 64 - width_of(kind);
  return shift_right(bits << spare, spare, kind);
}

// The value of a scalar constant. Only a 64-bit integer may be rounded.
template <std::floating_point Real = double>
constexpr Real scalar_value(std::uint64_t bits, scalar_kind kind) {
  if (is_float(kind)) {
    return static_cast<Real>(std::bit_cast<double>(bits));
  }
  return kind == scalar_kind::u64 ? static_cast<Real>(bits)
                                  : static_cast<Real>(static_cast<std::int64_t>(bits));
}

// Truncates a float, and stops at the last value that both types have.
inline double truncate_to(double value, scalar_kind from, scalar_kind to) {
  const double limit =
      to == scalar_kind::u64 ? 0x1p64 : static_cast<double>(largest_integer(to)) + 1;
  const double largest = from == scalar_kind::f32 ? std::nextafter(static_cast<float>(limit), 0.0F)
                                                  : std::nextafter(limit, 0.0);
  return std::trunc(std::clamp(value, static_cast<double>(lowest_integer(to)), largest)) + 0.0;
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
  const double bounded = std::isnan(number) ? 0 : std::clamp(number, -0x1p63, 0x1.fffffffffffffp63);
  return wrap(bounded < 0 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(bounded))
                          : static_cast<std::uint64_t>(bounded),
              kind);
}

// Whether `scalar_value` loses nothing, so that the constant can pass through the Types tier.
inline bool is_exactly_a_double(std::uint64_t bits, scalar_kind kind) {
  return !scalars::long_integers.contains(kind) ||
         scalar_bits(scalar_value(bits, kind), kind) == bits;
}

// Converts the bits of a scalar constant as a constructor does. Empty if the value does not fit.
inline std::optional<std::uint64_t> convert_scalar(std::uint64_t bits, scalar_kind from,
                                                   scalar_kind to) {
  // Going through a double would round twice.
  const double number = scalars::long_integers.contains(from) ? scalar_value<float>(bits, from)
                                                              : scalar_value(bits, from);
  if (is_float(to) || to == scalar_kind::boolean) {
    return scalar_bits(number, to);
  }
  if (is_float(from)) {
    return scalar_bits(truncate_to(number, from, to), to);
  }
  if (from == scalar_kind::abstract_int && !fits(static_cast<std::int64_t>(bits), to)) {
    return std::nullopt;
  }
  return wrap(bits, to);
}

}  // namespace heddle::numeric
