// The values of unary and binary operators.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <heddle/core/config.hpp>
#include <heddle/host/operators.hpp>
#include <heddle/numeric/value.hpp>

namespace heddle::numeric::detail {

// Concrete integers wrap around, and abstract ones must not.
inline std::optional<std::int64_t> fold_ring(binary_operator operation, std::int64_t left,
                                             std::int64_t right, scalar_kind kind) {
  std::int64_t result = 0;
  bool overflowed = false;
  if (operation == binary_operator::add) {
    overflowed = HEDDLE_ADD_OVERFLOWS(left, right, &result);
  } else if (operation == binary_operator::subtract) {
    overflowed = HEDDLE_SUBTRACT_OVERFLOWS(left, right, &result);
  } else {
    overflowed = HEDDLE_MULTIPLY_OVERFLOWS(left, right, &result);
  }
  if (overflowed && is_abstract(kind)) {
    return std::nullopt;
  }
  return wrap(static_cast<std::uint64_t>(result), kind);
}

// No bit that matters may be shifted out.
inline std::optional<std::int64_t> fold_shift_left(std::int64_t number, std::int64_t count,
                                                   scalar_kind kind) {
  if (count < 0 || count >= 64) {
    return number == 0 ? std::optional(number) : std::nullopt;
  }
  const std::int64_t shifted = wrap(static_cast<std::uint64_t>(number) << count, kind);
  const std::int64_t restored =
      shift_right(static_cast<std::uint64_t>(shifted), static_cast<unsigned>(count), kind);
  return restored == number ? std::optional(shifted) : std::nullopt;
}

template <std::integral Integer>
std::int64_t fold_division(binary_operator operation, std::int64_t left, std::int64_t right) {
  const auto dividend = static_cast<Integer>(left);
  const auto divisor = static_cast<Integer>(right);
  return static_cast<std::int64_t>(operation == binary_operator::divide ? dividend / divisor
                                                                        : dividend % divisor);
}

inline std::optional<std::int64_t> fold_integers(binary_operator operation, std::int64_t left,
                                                 std::int64_t right, scalar_kind kind) {
  switch (operation) {
    case binary_operator::divide:
    case binary_operator::remainder:
      if (right == 0 || (right == -1 && !is_unsigned(kind) && left == lowest_integer(kind))) {
        return std::nullopt;
      }
      return is_unsigned(kind) ? fold_division<std::uint64_t>(operation, left, right)
                               : fold_division<std::int64_t>(operation, left, right);
    case binary_operator::bit_and:
      return left & right;
    case binary_operator::bit_or:
      return left | right;
    case binary_operator::bit_xor:
      return left ^ right;
    case binary_operator::shift_left:
      return fold_shift_left(left, right, kind);
    case binary_operator::shift_right:
      return shift_right(static_cast<std::uint64_t>(left),
                         static_cast<unsigned>(std::clamp<std::int64_t>(right, 0, 63)), kind);
    default:
      return fold_ring(operation, left, right, kind);
  }
}

// What a running shader gives for concrete integers, where a const-expression may be an error.
inline std::int64_t run_integers(binary_operator operation, std::int64_t left, std::int64_t right,
                                 scalar_kind kind) {
  const std::int64_t count = right & (width_of(kind) - 1);
  if (operation == binary_operator::shift_left) {
    return wrap(static_cast<std::uint64_t>(left) << count, kind);
  }
  const std::int64_t by_zero = operation == binary_operator::divide ? left : 0;
  return fold_integers(operation, left, is_shift(operation) ? count : right, kind)
      .value_or(by_zero);
}

// WGSL defines this by a formula, whose quotient can overflow. That of two f16 values is an f32.
inline real fold_remainder(real left, real right) {
  const scalar_kind wide = left.kind == scalar_kind::f16 ? scalar_kind::f32 : left.kind;
  const real dividend{left.value, wide};
  const real divisor{right.value, wide};
  const real quotient = divisor.with(std::trunc((dividend / divisor).value));
  return left.with((dividend - divisor * quotient).value);
}

inline real fold_reals(binary_operator operation, real left, real right) {
  switch (operation) {
    case binary_operator::add:
      return left + right;
    case binary_operator::subtract:
      return left - right;
    case binary_operator::multiply:
      return left * right;
    case binary_operator::divide:
      return left / right;
    default:
      return fold_remainder(left, right);
  }
}

inline bool fold_comparison(binary_operator operation, const value& left, const value& right,
                            std::size_t index) {
  switch (operation) {
    case binary_operator::equal:
      return is_equal(left, right, index);
    case binary_operator::not_equal:
      return !is_equal(left, right, index);
    case binary_operator::less:
      return is_less(left, right, index);
    case binary_operator::less_equal:
      return !is_less(right, left, index);
    case binary_operator::greater:
      return is_less(right, left, index);
    default:
      return !is_less(left, right, index);
  }
}

// A vector on the left is one row.
inline void fold_matrix_product(const value& left, const value& right, value& result) {
  const std::size_t rows = left.columns() == 1 ? 1 : left.rows();
  for (std::size_t column = 0; column < right.columns(); ++column) {
    for (std::size_t row = 0; row < rows; ++row) {
      real sum = left[row] * right.at(column, 0);
      for (std::size_t term = 1; term < right.rows(); ++term) {
        sum = sum + left[term * rows + row] * right.at(column, term);
      }
      result.push(sum);
    }
  }
}

// The operands fit the operator, and `type` is that of the result.
inline value fold_binary(binary_operator operation, const value& left, const value& right,
                         shape type) {
  value result(type);
  if (is_matrix_product(operation, left.shape(), right.shape())) {
    fold_matrix_product(left, right, result);
    return result;
  }
  for (std::size_t index = 0; index < result.size(); ++index) {
    if (is_comparison(operation)) {
      result.push(fold_comparison(operation, left, right, index) ? 1 : 0);
    } else if (is_float(left.kind())) {
      result.push(fold_reals(operation, left[index], right[index]));
    } else {
      result.push(fold_integers(operation, left.integer(index), right.integer(index), left.kind()));
    }
  }
  return result;
}

// On the bits of one scalar. It cannot fail: the lowest integer is its own negation.
inline std::uint64_t fold_unary(unary_operator operation, std::uint64_t bits, scalar_kind kind) {
  if (operation == unary_operator::logical_not) {
    return bits ^ 1U;
  }
  if (is_float(kind)) {
    return std::bit_cast<std::uint64_t>(-std::bit_cast<double>(bits));
  }
  return static_cast<std::uint64_t>(
      wrap(operation == unary_operator::negate ? 0 - bits : ~bits, kind));
}

}  // namespace heddle::numeric::detail
