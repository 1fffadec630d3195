// The values of the built-in functions that take a vector or a matrix as a whole.
#pragma once

#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <heddle/numeric/detail/operators.hpp>

namespace heddle::numeric::detail {

inline real dot(const value& left, const value& right) {
  real sum = left[0] * right[0];
  for (std::size_t index = 1; index < left.size(); ++index) {
    sum = sum + left[index] * right[index];
  }
  return sum;
}

inline std::optional<std::int64_t> integer_dot(const value& left, const value& right) {
  std::optional<std::int64_t> sum = 0;
  for (std::size_t index = 0; sum && index < left.size(); ++index) {
    const auto term = fold_ring(binary_operator::multiply, left.integer(index),
                                right.integer(index), left.kind());
    sum = term ? fold_ring(binary_operator::add, *sum, *term, left.kind()) : term;
  }
  return sum;
}

inline real square_root(real operand) {
  return operand.with(std::sqrt(operand.value));
}

inline real length(const value& vector) {
  return vector.size() == 1 ? vector[0].with(std::abs(vector[0].value))
                            : square_root(dot(vector, vector));
}

inline real distance(const value& from, const value& to) {
  return length(fold_binary(binary_operator::subtract, from, to, from.shape()));
}

// Of the minor that has the last `Size` columns, and the rows whose bits are set in `rows`.
template <std::size_t Size>
real determinant(const value& matrix, unsigned rows) {
  const std::size_t column = matrix.columns() - Size;
  if constexpr (Size == 1) {
    return matrix.at(column, static_cast<std::size_t>(std::countr_zero(rows)));
  } else {
    real sum{0, matrix.kind()};
    bool is_negative = false;
    for (unsigned left = rows; left != 0; left &= left - 1) {
      const auto row = static_cast<std::size_t>(std::countr_zero(left));
      const real term = matrix.at(column, row) * determinant<Size - 1>(matrix, rows ^ (1U << row));
      sum = is_negative ? sum - term : sum + term;
      is_negative = !is_negative;
    }
    return sum;
  }
}

inline real determinant(const value& matrix) {
  if (matrix.rows() == 2) {
    return determinant<2>(matrix, 0b11);
  }
  return matrix.rows() == 3 ? determinant<3>(matrix, 0b111) : determinant<4>(matrix, 0b1111);
}

inline real transposed(const value& matrix, std::size_t index) {
  return matrix.at(index % matrix.columns(), index / matrix.columns());
}

inline real cross(const value& left, const value& right, std::size_t index) {
  const std::size_t next = (index + 1) % 3;
  const std::size_t last = (index + 2) % 3;
  return left[next] * right[last] - left[last] * right[next];
}

inline real face_forward(real normal, real facing) {
  if (std::isnan(facing.value)) {
    return facing;
  }
  return facing.value < 0 ? normal : -normal;
}

inline real reflect(const value& incident, const value& normal, std::size_t index) {
  const real cosine = dot(normal, incident);
  return incident[index] - (cosine + cosine) * normal[index];
}

inline real refract(const value& incident, const value& normal, real ratio, std::size_t index) {
  const real one = ratio.with(1);
  const real cosine = dot(normal, incident);
  const real discriminant = one - ratio * ratio * (one - cosine * cosine);
  if (discriminant.value < 0) {
    return ratio.with(0);
  }
  return ratio * incident[index] - (ratio * cosine + square_root(discriminant)) * normal[index];
}

}  // namespace heddle::numeric::detail
