// The values of the const built-in functions, one component at a time. Outside its domain a
// function is infinite or not a number, which makes the result invalid.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <optional>

#include <heddle/ast/detail/fold_bits.hpp>
#include <heddle/ast/detail/fold_geometry.hpp>

namespace heddle::ast::detail {

// No const function has more arguments than this.
using argument_values = std::array<components, 4>;

// The functions of one float, before rounding.
inline double fold_elementary(builtin_function function, double x) {
  using enum builtin_function;
  switch (function) {
      // clang-format off
    case abs: return std::abs(x);
    case acos: return std::acos(x);
    case acosh: return std::acosh(x);
    case asin: return std::asin(x);
    case asinh: return std::asinh(x);
    case atan: return std::atan(x);
    case atanh: return std::atanh(x);
    case ceil: return std::ceil(x);
    case cos: return std::cos(x);
    case cosh: return std::cosh(x);
    case degrees: return x * (180 / std::numbers::pi);
    case exp: return std::exp(x);
    case exp2: return std::exp2(x);
    case floor: return std::floor(x);
    case fract: return x - std::floor(x);
    case inverse_sqrt: return x > 0 ? 1 / std::sqrt(x) : no_real;
    case log: return std::log(x);
    case log2: return std::log2(x);
    case quantize_to_f16: return nearest_real(x, scalar_kind::f16);
    case radians: return x * (std::numbers::pi / 180);
    case round: return round_to_even(x);
    case saturate: return std::clamp(x, 0.0, 1.0);
    case sign: return x == 0 ? 0 : std::copysign(1.0, x);
    case sin: return std::sin(x);
    case sinh: return std::sinh(x);
    case sqrt: return std::sqrt(x);
    case tan: return std::tan(x);
    case tanh: return std::tanh(x);
    case trunc: return std::trunc(x);
    default: return no_real;
      // clang-format on
  }
}

// It may be computed as `exp2(exponent * log2(base))`, and so has the domain of that.
inline double power(double base, double exponent) {
  return base < 0 || (base == 0 && exponent <= 0) ? no_real : std::pow(base, exponent);
}

inline double scale(double value, std::int64_t exponent) {
  return std::ldexp(value, static_cast<int>(std::clamp<std::int64_t>(exponent, -4096, 4096)));
}

inline real smooth_step(real low, real high, real x) {
  const real t = x.with(std::clamp(((x - low) / (high - low)).value, 0.0, 1.0));
  return t * t * (t.with(3) - t.with(2) * t);
}

// The functions whose first argument and result have one float type.
inline real fold_real_function(builtin_function function, const argument_values& arguments,
                               std::size_t index) {
  const auto& [first, second, third, fourth] = arguments;
  const real x = first[index];
  switch (function) {
    case builtin_function::atan2:
      return x.with(std::atan2(x.value, second[index].value));
    case builtin_function::cross:
      return cross(first, second, index);
    case builtin_function::determinant:
      return determinant(first);
    case builtin_function::distance:
      return distance(first, second);
    case builtin_function::dot:
      return dot(first, second);
    case builtin_function::face_forward:
      return face_forward(x, dot(second, third));
    case builtin_function::fma:
      return x * second[index] + third[index];
    case builtin_function::ldexp:
      return x.with(scale(x.value, second.integer(index)));
    case builtin_function::length:
      return length(first);
    case builtin_function::mix:
      return x * (x.with(1) - third[index]) + second[index] * third[index];
    case builtin_function::normalize:
      return x / length(first);
    case builtin_function::pow:
      return x.with(power(x.value, second[index].value));
    case builtin_function::reflect:
      return reflect(first, second, index);
    case builtin_function::refract:
      return refract(first, second, third[0], index);
    case builtin_function::smoothstep:
      return smooth_step(x, second[index], third[index]);
    case builtin_function::step:
      return x.with(x.value <= second[index].value ? 1 : 0);
    case builtin_function::transpose:
      return first.at(index % first.columns(), index / first.columns());
    default:
      return x.with(fold_elementary(function, x.value));
  }
}

inline std::optional<std::int64_t> fold_integer_function(builtin_function function,
                                                         const argument_values& arguments,
                                                         std::size_t index) {
  const auto& [first, second, third, fourth] = arguments;
  const std::int64_t x = first.integer(index);
  const std::uint64_t bits = first.bits(index);
  const scalar_kind kind = first.kind();
  switch (function) {
    case builtin_function::abs:
      return x < 0 ? wrap(0 - bits, kind) : x;
    case builtin_function::sign:
      return std::clamp<std::int64_t>(x, -1, 1);
    case builtin_function::dot:
      return integer_dot(first, second);
    case builtin_function::dot4_i8_packed:
    case builtin_function::dot4_u8_packed:
      return packed_dot(bits, second.bits(0), function == builtin_function::dot4_i8_packed);
    case builtin_function::extract_bits:
      return extract_field(bits, second.bits(0), third.bits(0), kind == scalar_kind::i32);
    case builtin_function::insert_bits:
      return wrap(insert_field(bits, second.bits(index), third.bits(0), fourth.bits(0)), kind);
    default:
      return wrap(static_cast<std::uint64_t>(fold_word(function, x)), kind);
  }
}

inline bool has_component(const components& booleans, bool wanted) {
  for (std::size_t index = 0; index < booleans.size(); ++index) {
    if ((booleans.bits(index) != 0) == wanted) {
      return true;
    }
  }
  return false;
}

// The functions that choose among their arguments, and so work on any type.
inline std::optional<std::uint64_t> fold_choice(builtin_function function,
                                                const argument_values& arguments,
                                                std::size_t index) {
  const auto& [first, second, third, fourth] = arguments;
  switch (function) {
    case builtin_function::all:
      return has_component(first, false) ? 0 : 1;
    case builtin_function::any:
      return has_component(first, true) ? 1 : 0;
    case builtin_function::select:
      return (third.bits(index) != 0 ? second : first).bits(index);
    case builtin_function::max:
      return (is_less(first, second, index) ? second : first).bits(index);
    case builtin_function::min:
      return (is_less(second, first, index) ? second : first).bits(index);
    case builtin_function::clamp: {
      const components& raised = is_less(first, second, index) ? second : first;
      return (is_less(third, raised, index) ? third : raised).bits(index);
    }
    default:
      return std::nullopt;
  }
}

// For every const function but frexp and modf. The arguments have passed `operand_checker`.
inline void fold_builtin(builtin_function function, const argument_values& arguments,
                         components& result) {
  const components& first = arguments[0];
  for (std::size_t index = 0; index < result.size(); ++index) {
    if (function == builtin_function::bitcast) {
      push_bitcast(first, index, result);
    } else if (function >= builtin_function::unpack4x8snorm) {
      push_unpacked(function, first.bits(0), index, result);
    } else if (function >= builtin_function::pack4x8snorm) {
      result.push_bits(pack(function, first));
    } else if (const auto chosen = fold_choice(function, arguments, index)) {
      result.push_bits(chosen);
    } else if (is_float(first.kind())) {
      result.push(fold_real_function(function, arguments, index));
    } else {
      result.push(fold_integer_function(function, arguments, index));
    }
  }
}

// The two members of the result of frexp or modf.
inline void fold_split(builtin_function function, const components& value, components& fraction,
                       components& rest) {
  for (std::size_t index = 0; index < value.size(); ++index) {
    const double x = value[index].value;
    if (function == builtin_function::frexp) {
      int exponent = 0;
      fraction.push_rounded(std::frexp(x, &exponent));
      rest.push(exponent);
    } else {
      fraction.push_rounded(x - std::trunc(x));
      rest.push_rounded(std::trunc(x));
    }
  }
}

}  // namespace heddle::ast::detail
