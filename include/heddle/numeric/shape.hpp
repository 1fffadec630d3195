// The types of scalars, vectors and matrices, and which of them each operator and built-in takes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include <heddle/host/builtin_function.hpp>
#include <heddle/host/operators.hpp>
#include <heddle/host/scalar_set.hpp>

namespace heddle::numeric {

// With no rows it stands for a type that is not numeric, or for operands that do not fit.
struct shape {
  scalar_kind scalar{};
  std::uint8_t rows = 0;
  std::uint8_t columns = 1;

  constexpr bool exists() const { return rows != 0; }
  constexpr bool is_scalar() const { return rows == 1; }
  constexpr bool is_matrix() const { return columns > 1; }
  constexpr std::size_t size() const { return std::size_t{rows} * columns; }
  constexpr shape of(scalar_kind other) const { return {other, rows, columns}; }

  friend constexpr bool operator==(shape, shape) = default;
};

constexpr bool has_same_size(shape left, shape right) {
  return left.rows == right.rows && left.columns == right.columns;
}

// Whether both are concrete numbers, or vectors of them, with as many bits.
constexpr bool can_bitcast(shape from, shape to) {
  const auto bits = [](shape type) -> std::size_t {
    const bool has_bits =
        type.scalar != scalar_kind::boolean && !is_abstract(type.scalar) && !type.is_matrix();
    return has_bits ? type.size() * width_of(type.scalar) : 0;
  };
  return bits(from) != 0 && bits(from) == bits(to);
}

// The type of the count by which an integer is shifted.
constexpr scalar_kind shift_count_for(scalar_kind shifted) {
  return scalars::long_integers.contains(shifted) ? scalar_kind::u64 : scalar_kind::u32;
}

// `+`, `-`, `*`, `/` and `%`.
constexpr bool is_arithmetic(binary_operator operation) {
  return operation <= binary_operator::remainder;
}

constexpr bool is_division(binary_operator operation) {
  return operation == binary_operator::divide || operation == binary_operator::remainder;
}

constexpr scalar_set operand_scalars(unary_operator operation) {
  if (operation == unary_operator::negate) {
    return scalars::signed_numbers;
  }
  return operation == unary_operator::complement ? scalars::integers : scalars::boolean;
}

// Of both operands, or of the left one of a shift.
constexpr scalar_set operand_scalars(binary_operator operation) {
  switch (operation) {
    case binary_operator::bit_and:
    case binary_operator::bit_or:
      return scalars::integers | scalars::boolean;
    case binary_operator::bit_xor:
    case binary_operator::shift_left:
    case binary_operator::shift_right:
      return scalars::integers;
    case binary_operator::equal:
    case binary_operator::not_equal:
      return scalars::any_scalar;
    default:
      return scalars::numbers;
  }
}

// Whether `*` is that of linear algebra, and does not work component by component.
constexpr bool is_matrix_product(binary_operator operation, shape left, shape right) {
  return operation == binary_operator::multiply && (left.is_matrix() || right.is_matrix()) &&
         left.rows > 1 && right.rows > 1;
}

// The size of an operation's result by WGSL's rules. Its scalar type is that of `left`.
constexpr shape result_size(binary_operator operation, shape left, shape right) {
  if (!left.exists() || !right.exists()) {
    return {};
  }
  if (is_matrix_product(operation, left, right)) {
    if (!left.is_matrix()) {
      return left.rows == right.rows ? shape{left.scalar, right.columns} : shape{};
    }
    return left.columns == right.rows ? shape{left.scalar, left.rows, right.columns} : shape{};
  }
  const bool has_matrix = left.is_matrix() || right.is_matrix();
  if (has_same_size(left, right)) {
    const bool adds = operation == binary_operator::add || operation == binary_operator::subtract;
    return !has_matrix || adds ? left : shape{};
  }
  const bool repeats =
      has_matrix ? operation == binary_operator::multiply : is_arithmetic(operation);
  if (repeats && left.is_scalar()) {
    return right.of(left.scalar);
  }
  return repeats && right.is_scalar() ? left : shape{};
}

// What the arguments so far say about an overload.
struct binding {
  scalar_set kinds{};     // What S may still be. None if the overload does not fit.
  std::uint8_t rows = 0;  // The size that its vectors share, once it is known.
};

// Narrows `bound` by one argument, for a parameter that is not a pointer.
constexpr bool bind(const builtins::pattern& wanted, shape given, binding& bound) {
  using builtins::form;
  if (wanted.kinds.empty()) {
    bound.kinds = bound.kinds & targets_of(given.scalar);
  } else if ((wanted.kinds & targets_of(given.scalar)).empty()) {
    return false;
  }
  if (wanted.form == form::matrix || wanted.form == form::square_matrix) {
    return given.is_matrix() && (wanted.form == form::matrix || given.rows == given.columns);
  }
  if (wanted.form == form::fixed) {
    return given.columns == 1 && given.rows == wanted.rows;
  }
  bound.rows = bound.rows == 0 ? given.rows : bound.rows;
  return given.columns == 1 && given.rows == bound.rows &&
         (wanted.form != form::vector || given.rows > 1);
}

// Of a call whose result is numeric and does not depend on a pointer. `first` is its first
// argument.
constexpr shape result_shape(const builtins::pattern& result, binding bound, shape first) {
  const scalar_kind kind = (result.kinds.empty() ? bound.kinds : result.kinds).first();
  if (result.form == builtins::form::transposed) {
    return {kind, first.columns, first.rows};
  }
  return {kind, result.form == builtins::form::fixed ? result.rows : bound.rows};
}

// C-like languages repeat a scalar that stands beside a vector: `min(v, 0.0)`. This is the size to
// repeat it to.
constexpr std::uint8_t shared_rows(const builtins::overload& row, std::span<const shape> given) {
  std::uint8_t rows = 1;
  for (std::size_t index = 0; index < given.size(); ++index) {
    if (builtins::has_shared_size(row.parameters[index].form)) {
      rows = std::max(rows, given[index].rows);
    }
  }
  return rows;
}

}  // namespace heddle::numeric
