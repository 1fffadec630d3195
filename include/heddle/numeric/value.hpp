// A constant scalar, vector or matrix.
#pragma once

#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <heddle/core/diagnostics.hpp>
#include <heddle/numeric/scalars.hpp>
#include <heddle/numeric/shape.hpp>

namespace heddle::numeric {

// Columns follow one another. A scalar answers for every index, so it mixes with vectors.
class value {
 public:
  value() = default;

  // Its components are zero until they are pushed.
  explicit value(numeric::shape type) : shape_(type) {}

  // Rounds floats and wraps integers to the type. Missing scalars are zero.
  value(numeric::shape type, std::span<const double> scalars) : shape_(type) {
    for (std::size_t index = 0; index < size() && index < scalars.size(); ++index) {
      push_bits(scalar_bits(scalars[index], type.scalar));
    }
  }

  value(scalar_kind kind, double scalar) : value({kind, 1}, {&scalar, 1}) {}

  numeric::shape shape() const { return shape_; }
  scalar_kind kind() const { return shape_.scalar; }
  std::size_t rows() const { return shape_.rows; }
  std::size_t columns() const { return shape_.columns; }
  std::size_t size() const { return shape_.size(); }

  // False if a component is infinite, is not a number, or has overflowed.
  bool is_valid() const { return is_valid_; }

  // A boolean or an integer as an int64_t, and a float as the double that equals it.
  std::uint64_t bits(std::size_t index) const { return bits_[shape_.is_scalar() ? 0 : index]; }
  std::int64_t integer(std::size_t index) const { return static_cast<std::int64_t>(bits(index)); }
  real operator[](std::size_t index) const { return {std::bit_cast<double>(bits(index)), kind()}; }
  real at(std::size_t column, std::size_t row) const { return (*this)[column * rows() + row]; }

  // Only a 64-bit integer may be rounded.
  double scalar(std::size_t index) const { return scalar_value(bits(index), kind()); }

  std::vector<double> scalars() const {
    std::vector<double> all(size());
    for (std::size_t index = 0; index < all.size(); ++index) {
      all[index] = scalar(index);
    }
    return all;
  }

  void push_bits(std::optional<std::uint64_t> bits) {
    is_valid_ = is_valid_ && bits.has_value();
    bits_[pushed_++] = bits.value_or(0);
  }

  void push(std::optional<std::int64_t> integer) { push_bits(integer); }

  void push(real number) {
    is_valid_ = is_valid_ && !std::isnan(number.value);
    push_bits(std::bit_cast<std::uint64_t>(number.value));
  }

  void push_rounded(double exact) { push(real{0, kind()}.with(exact)); }

  // For messages: `1.5`, or `(1, 2, 3)`.
  std::string text() const {
    std::string joined = text(0);
    for (std::size_t index = 1; index < size(); ++index) {
      joined += concat(", ", text(index));
    }
    return shape_.is_scalar() ? joined : concat('(', joined, ')');
  }

  std::string text(std::size_t index) const {
    if (!is_float(kind())) {
      return is_unsigned(kind()) ? std::to_string(bits(index)) : std::to_string(integer(index));
    }
    std::array<char, 32> digits{};
    char* const first = digits.data();
    char* const last = first + digits.size();
    const double number = scalar(index);
    return {first, is_abstract(kind())
                       ? std::to_chars(first, last, number).ptr
                       : std::to_chars(first, last, static_cast<float>(number)).ptr};
  }

 private:
  numeric::shape shape_{};
  std::uint8_t pushed_ = 0;
  bool is_valid_ = true;
  std::array<std::uint64_t, 16> bits_{};
};

// Whether component `index` of `left` is below that of `right`. Both have one scalar type.
inline bool is_less(const value& left, const value& right, std::size_t index) {
  if (is_float(left.kind())) {
    return left[index].value < right[index].value;
  }
  return is_unsigned(left.kind()) ? left.bits(index) < right.bits(index)
                                  : left.integer(index) < right.integer(index);
}

inline bool is_equal(const value& left, const value& right, std::size_t index) {
  return !is_less(left, right, index) && !is_less(right, left, index);
}

}  // namespace heddle::numeric
