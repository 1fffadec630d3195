// The arithmetic of the built-in functions that fold, one component at a time. Outside its domain a
// function is infinite or not a number, which makes the result invalid.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <optional>
#include <span>

#include <heddle/numeric/detail/bits.hpp>
#include <heddle/numeric/detail/geometry.hpp>

namespace heddle::numeric::detail {

// One component of a call's result.
struct component {
  std::span<const value> arguments;
  std::size_t index;
  value& result;

  const value& whole(std::size_t slot) const { return arguments[slot]; }
  real operator[](std::size_t slot) const { return whole(slot)[index]; }
  std::int64_t integer(std::size_t slot) const { return whole(slot).integer(index); }
  std::uint64_t bits(std::size_t slot) const { return whole(slot).bits(index); }
  bool has_floats() const { return is_float(whole(0).kind()); }

  // The first argument.
  double x() const { return (*this)[0].value; }
  std::uint32_t word() const { return static_cast<std::uint32_t>(bits(0)); }

  void give(real number) const { result.push(number); }
  void give(double exact) const { result.push_rounded(exact); }
  void give_truth(bool truth) const { result.push(truth ? 1 : 0); }
  void give_argument(std::size_t slot) const { result.push_bits(bits(slot)); }

  template <std::integral Integer>
  void give(Integer number) const {
    result.push(wrap(static_cast<std::uint64_t>(number), result.kind()));
  }

  // The slot of the greater or the lesser of two arguments, and `left` if they are equal.
  std::size_t greater(std::size_t left, std::size_t right) const {
    return is_less(whole(left), whole(right), index) ? right : left;
  }

  std::size_t lesser(std::size_t left, std::size_t right) const {
    return is_less(whole(right), whole(left), index) ? right : left;
  }
};

// It may be computed as `exp2(exponent * log2(base))`, and so has the domain of that.
inline double power(double base, double exponent) {
  return base < 0 || (base == 0 && exponent <= 0) ? no_real : std::pow(base, exponent);
}

inline double scale(double number, std::int64_t exponent) {
  return std::ldexp(number, static_cast<int>(std::clamp<std::int64_t>(exponent, -4096, 4096)));
}

inline real smooth_step(real low, real high, real x) {
  const real t = x.with(std::clamp(((x - low) / (high - low)).value, 0.0, 1.0));
  return t * t * (t.with(3) - t.with(2) * t);
}

inline bool has_component(const value& booleans, bool wanted) {
  for (std::size_t index = 0; index < booleans.size(); ++index) {
    if ((booleans.bits(index) != 0) == wanted) {
      return true;
    }
  }
  return false;
}

inline void fold_abs(const component& at) {
  if (at.has_floats()) {
    at.give(std::abs(at.x()));
  } else {
    at.give(at.integer(0) < 0 && !is_unsigned(at.result.kind()) ? 0 - at.bits(0) : at.bits(0));
  }
}

inline void fold_sign(const component& at) {
  if (at.has_floats()) {
    at.give(at.x() == 0 ? 0 : std::copysign(1.0, at.x()));
  } else {
    at.give(std::clamp<std::int64_t>(at.integer(0), -1, 1));
  }
}

inline void fold_dot(const component& at) {
  if (at.has_floats()) {
    at.give(dot(at.whole(0), at.whole(1)));
  } else {
    at.result.push(integer_dot(at.whole(0), at.whole(1)));
  }
}

inline void fold_significand(const component& at) {
  int exponent = 0;
  at.give(std::frexp(at.x(), &exponent));
}

inline void fold_exponent(const component& at) {
  int exponent = 0;
  std::frexp(at.x(), &exponent);
  at.give(exponent);
}

template <packing Format>
void fold_pack(const component& at) {
  at.result.push_bits(pack(Format, at.whole(0)));
}

template <packing Format>
void fold_unpack(const component& at) {
  push_unpacked(Format, at.bits(0), at.index, at.result);
}

using rule = void (*)(const component& at);

// For frexp and modf, that of the first member of the result.
constexpr std::optional<rule> rule_of(builtin_function function) {
  using enum builtin_function;
  using site = const component&;
  switch (function) {
      // clang-format off
    case bitcast: return [](site at) { push_bitcast(at.whole(0), at.index, at.result); };
    case all: return [](site at) { at.give_truth(!has_component(at.whole(0), false)); };
    case any: return [](site at) { at.give_truth(has_component(at.whole(0), true)); };
    case select: return [](site at) { at.give_argument(at.bits(2) != 0 ? 1 : 0); };
    case max: return [](site at) { at.give_argument(at.greater(0, 1)); };
    case min: return [](site at) { at.give_argument(at.lesser(0, 1)); };
    case clamp: return [](site at) { at.give_argument(at.lesser(at.greater(0, 1), 2)); };
    case abs: return fold_abs;
    case sign: return fold_sign;

    case acos: return [](site at) { at.give(std::acos(at.x())); };
    case acosh: return [](site at) { at.give(std::acosh(at.x())); };
    case asin: return [](site at) { at.give(std::asin(at.x())); };
    case asinh: return [](site at) { at.give(std::asinh(at.x())); };
    case atan: return [](site at) { at.give(std::atan(at.x())); };
    case atanh: return [](site at) { at.give(std::atanh(at.x())); };
    case atan2: return [](site at) { at.give(std::atan2(at.x(), at[1].value)); };
    case ceil: return [](site at) { at.give(std::ceil(at.x())); };
    case cos: return [](site at) { at.give(std::cos(at.x())); };
    case cosh: return [](site at) { at.give(std::cosh(at.x())); };
    case degrees: return [](site at) { at.give(at.x() * (180 / std::numbers::pi)); };
    case exp: return [](site at) { at.give(std::exp(at.x())); };
    case exp2: return [](site at) { at.give(std::exp2(at.x())); };
    case floor: return [](site at) { at.give(std::floor(at.x())); };
    case fma: return [](site at) { at.give(at[0] * at[1] + at[2]); };
    case fract: return [](site at) { at.give(at.x() - std::floor(at.x())); };
    case frexp: return fold_significand;
    case inverse_sqrt: return [](site at) {
        at.give(at.x() > 0 ? 1 / std::sqrt(at.x()) : no_real); };
    case ldexp: return [](site at) { at.give(scale(at.x(), at.integer(1))); };
    case log: return [](site at) { at.give(std::log(at.x())); };
    case log2: return [](site at) { at.give(std::log2(at.x())); };
    case mix: return [](site at) { at.give(at[0] * (at[0].with(1) - at[2]) + at[1] * at[2]); };
    case modf: return [](site at) { at.give(at.x() - std::trunc(at.x())); };
    case pow: return [](site at) { at.give(power(at.x(), at[1].value)); };
    case quantize_to_f16: return [](site at) { at.give(nearest_real(at.x(), scalar_kind::f16)); };
    case radians: return [](site at) { at.give(at.x() * (std::numbers::pi / 180)); };
    case round: return [](site at) { at.give(round_to_even(at.x())); };
    case saturate: return [](site at) { at.give(std::clamp(at.x(), 0.0, 1.0)); };
    case sin: return [](site at) { at.give(std::sin(at.x())); };
    case sinh: return [](site at) { at.give(std::sinh(at.x())); };
    case smoothstep: return [](site at) { at.give(smooth_step(at[0], at[1], at[2])); };
    case sqrt: return [](site at) { at.give(std::sqrt(at.x())); };
    case step: return [](site at) { at.give(at.x() <= at[1].value ? 1.0 : 0.0); };
    case tan: return [](site at) { at.give(std::tan(at.x())); };
    case tanh: return [](site at) { at.give(std::tanh(at.x())); };
    case trunc: return [](site at) { at.give(std::trunc(at.x())); };

    case cross: return [](site at) { at.give(detail::cross(at.whole(0), at.whole(1), at.index)); };
    case determinant: return [](site at) { at.give(detail::determinant(at.whole(0))); };
    case distance: return [](site at) { at.give(detail::distance(at.whole(0), at.whole(1))); };
    case dot: return fold_dot;
    case face_forward: return [](site at) {
        at.give(detail::face_forward(at[0], detail::dot(at.whole(1), at.whole(2)))); };
    case length: return [](site at) { at.give(detail::length(at.whole(0))); };
    case normalize: return [](site at) { at.give(at[0] / detail::length(at.whole(0))); };
    case reflect: return [](site at) {
        at.give(detail::reflect(at.whole(0), at.whole(1), at.index)); };
    case refract: return [](site at) {
        at.give(detail::refract(at.whole(0), at.whole(1), at[2], at.index)); };
    case transpose: return [](site at) { at.give(transposed(at.whole(0), at.index)); };

    case count_leading_zeros: return [](site at) { at.give(std::countl_zero(at.word())); };
    case count_one_bits: return [](site at) { at.give(std::popcount(at.word())); };
    case count_trailing_zeros: return [](site at) { at.give(std::countr_zero(at.word())); };
    case first_leading_bit: return [](site at) {
        at.give(31 - std::countl_zero(at.integer(0) < 0 ? ~at.word() : at.word())); };
    case first_trailing_bit: return [](site at) {
        at.give(at.word() == 0 ? -1 : std::countr_zero(at.word())); };
    case reverse_bits: return [](site at) { at.give(detail::reverse_bits(at.word())); };
    case extract_bits: return [](site at) {
        const bool is_signed = at.result.kind() == scalar_kind::i32;
        at.give(extract_field(at.bits(0), field_in_word(at.bits(1), at.bits(2)), is_signed)); };
    case insert_bits: return [](site at) {
        at.give(insert_field(at.bits(0), at.bits(1), field_in_word(at.bits(2), at.bits(3)))); };
    case dot4_i8_packed: return [](site at) { at.give(packed_dot(at.bits(0), at.bits(1), true)); };
    case dot4_u8_packed: return [](site at) { at.give(packed_dot(at.bits(0), at.bits(1), false)); };

    case pack4x8snorm: case pack2x16snorm: return fold_pack<packing::snorm>;
    case pack4x8unorm: case pack2x16unorm: return fold_pack<packing::unorm>;
    case pack4x_i8: case pack4x_u8: return fold_pack<packing::integer>;
    case pack4x_i8_clamp: case pack4x_u8_clamp: return fold_pack<packing::clamped_integer>;
    case pack2x16float: return fold_pack<packing::half>;
    case unpack4x8snorm: case unpack2x16snorm: return fold_unpack<packing::snorm>;
    case unpack4x8unorm: case unpack2x16unorm: return fold_unpack<packing::unorm>;
    case unpack4x_i8: case unpack4x_u8: return fold_unpack<packing::integer>;
    case unpack2x16float: return fold_unpack<packing::half>;
    default: return std::nullopt;
      // clang-format on
  }
}

constexpr bool rules_match_the_table() {
  for (std::size_t index = 0; index < builtins::function_count; ++index) {
    const auto function = static_cast<builtin_function>(index);
    if (rule_of(function).has_value() != can_fold(function)) {
      return false;
    }
  }
  return true;
}

static_assert(rules_match_the_table(),
              "a built-in function has arithmetic if its row says it folds");

inline value apply(rule each, std::span<const value> arguments, shape type) {
  value result(type);
  for (std::size_t index = 0; index < result.size(); ++index) {
    each({arguments, index, result});
  }
  return result;
}

// The function folds, and an overload takes the arguments and gives `type`.
inline value fold_builtin(builtin_function function, std::span<const value> arguments, shape type) {
  return apply(*rule_of(function), arguments, type);
}

}  // namespace heddle::numeric::detail
