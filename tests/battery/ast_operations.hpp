// The scalar operations of the reference AST's interpreter. They share no code with Heddle's own
// folding, which they help to judge.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <stdexcept>
#include <string>

#include <heddle/host/operators.hpp>
#include <heddle/host/type_vocabulary.hpp>

#include "battery/ast_interpreter.hpp"

namespace battery {

[[noreturn]] inline void refuse(const std::string& what) {
  throw std::runtime_error("the interpreter cannot run " + what);
}

// An integer or a boolean is its value, and a float is the bits of a double.
class scalar_operations {
 public:
  using number = std::int64_t;
  using kind = heddle::scalar_kind;

  explicit scalar_operations(target rules) : rules_(rules) {}

  void undefined_if(bool condition, const char* what) const {
    if (condition && rules_ == target::unguarded) {
      refuse(what);
    }
  }

  static number from_real(double value) {
    return std::bit_cast<number>(double{static_cast<float>(value)});
  }

  static bool is_less(kind scalar, number left, number right) {
    return scalar == kind::f32 ? real(left) < real(right) : left < right;
  }

  // `scalar` is that of the left operand.
  number apply(heddle::binary_operator operation, kind scalar, number left, number right) const {
    using enum heddle::binary_operator;
    if (heddle::is_comparison(operation)) {
      return compare(operation, is_less(scalar, left, right), is_less(scalar, right, left)) ? 1 : 0;
    }
    if (scalar == kind::f32) {
      return apply_to_reals(operation, real(left), real(right));
    }
    switch (operation) {
      case add:
        return fit(scalar, left + right);
      case subtract:
        return fit(scalar, left - right);
      case multiply:
        return fit(scalar, static_cast<number>(static_cast<std::uint64_t>(left) *
                                               static_cast<std::uint64_t>(right)));
      case divide:
      case remainder:
        return divide_integers(operation == divide, left, right);
      case shift_left:
      case shift_right:
        undefined_if(right < 0 || right > 31, "a shift out of range");
        return operation == shift_left ? fit(scalar, left * (number{1} << (right & 31)))
                                       : left >> (right & 31);
      case bit_and:
        return left & right;
      case bit_or:
        return left | right;
      default:
        return left ^ right;
    }
  }

  number apply(heddle::unary_operator operation, kind scalar, number operand) const {
    if (operation == heddle::unary_operator::negate) {
      return scalar == kind::f32 ? from_real(-real(operand)) : fit(scalar, -operand);
    }
    return operation == heddle::unary_operator::complement ? wrap(scalar, ~operand) : 1 - operand;
  }

  number convert(kind from, kind to, number value) const {
    if (from != kind::f32) {
      return to == kind::f32 ? from_real(static_cast<double>(value)) : wrap(to, value);
    }
    if (!heddle::is_integer(to)) {
      return to == kind::f32 ? value : wrap(to, real(value) != 0 ? 1 : 0);
    }
    const double held = to == kind::i32 ? std::clamp(real(value), -2147483648.0, 2147483520.0)
                                        : std::clamp(real(value), 0.0, 4294967040.0);
    undefined_if(held != real(value), "a conversion out of range");
    return static_cast<number>(held);
  }

  static number wrap(kind scalar, number value) {
    if (scalar == kind::boolean) {
      return value != 0 ? 1 : 0;
    }
    if (scalar != kind::i32 && scalar != kind::u32) {
      refuse("arithmetic on this type");
    }
    return scalar == kind::i32 ? number{static_cast<std::int32_t>(value)}
                               : number{static_cast<std::uint32_t>(value)};
  }

 private:
  static double real(number bits) { return std::bit_cast<double>(bits); }

  static bool compare(heddle::binary_operator operation, bool is_below, bool is_above) {
    using enum heddle::binary_operator;
    if (is_below || is_above) {
      return operation == not_equal ||
             (is_below ? operation == less || operation == less_equal
                       : operation == greater || operation == greater_equal);
    }
    return operation == equal || operation == less_equal || operation == greater_equal;
  }

  static number apply_to_reals(heddle::binary_operator operation, double left, double right) {
    using enum heddle::binary_operator;
    if (operation != add && operation != subtract && operation != multiply) {
      refuse("this operator on floats");
    }
    return from_real(operation == multiply ? left * right
                                           : left + (operation == add ? right : -right));
  }

  number fit(kind scalar, number exact) const {
    undefined_if(scalar == kind::i32 && wrap(scalar, exact) != exact, "a signed overflow");
    return wrap(scalar, exact);
  }

  number divide_integers(bool wants_quotient, number left, number right) const {
    const bool overflows = left == INT32_MIN && right == -1;
    undefined_if(right == 0, "a division by zero");
    undefined_if(overflows, "a division that overflows");
    undefined_if(!wants_quotient && (left < 0 || right < 0), "a remainder of a negative number");
    const number divisor = right == 0 || overflows ? 1 : right;
    return wants_quotient ? left / divisor : left % divisor;
  }

  target rules_;
};

}  // namespace battery
