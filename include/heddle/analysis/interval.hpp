// Bounds on an integer, and what operators do to them.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include <heddle/host/operators.hpp>
#include <heddle/numeric/scalars.hpp>

namespace heddle {

// The integers from `low` to `high`. The default holds more than any 32-bit type does.
struct interval {
  static constexpr std::int64_t beyond = std::int64_t{1} << 40;

  std::int64_t low = -beyond;
  std::int64_t high = beyond;

  constexpr bool contains(std::int64_t value) const { return low <= value && value <= high; }
  constexpr bool contains(interval other) const { return low <= other.low && other.high <= high; }

  friend constexpr bool operator==(interval, interval) = default;
};

constexpr interval shift_counts(scalar_kind shifted) {
  return {0, width_of(shifted) - 1};
}

// Every value of a type. For a 64-bit integer, `beyond` stands for all that are further out.
constexpr interval values_of(scalar_kind scalar) {
  if (is_integer(scalar)) {
    return {std::max(numeric::lowest_integer(scalar), -interval::beyond),
            std::min(numeric::largest_integer(scalar), interval::beyond)};
  }
  return scalar == scalar_kind::boolean ? interval{0, 1} : interval{};
}

constexpr interval hull(interval left, interval right) {
  return {std::min(left.low, right.low), std::max(left.high, right.high)};
}

constexpr interval minimum(interval left, interval right) {
  return {std::min(left.low, right.low), std::min(left.high, right.high)};
}

constexpr interval maximum(interval left, interval right) {
  return {std::max(left.low, right.low), std::max(left.high, right.high)};
}

// The values of `left` for which the comparison with some value of `right` holds. If there are
// none, the code that it protects never runs, and the nearest value that would pass is the answer.
constexpr interval narrowed(interval left, binary_operator comparison, interval right) {
  using enum binary_operator;
  interval result = left;
  if (comparison == less || comparison == less_equal || comparison == equal) {
    result.high = std::min(left.high, right.high - (comparison == less ? 1 : 0));
  }
  if (comparison == greater || comparison == greater_equal || comparison == equal) {
    result.low = std::max(left.low, right.low + (comparison == greater ? 1 : 0));
  }
  if (result.low <= result.high) {
    return result;
  }
  const std::int64_t nearest = result.high < left.low ? result.high : result.low;
  return {nearest, nearest};
}

namespace detail {

// For an operation that is monotonic in each operand.
template <class Operation>
constexpr interval at_corners(interval left, interval right, Operation apply) {
  const auto [low, high] = std::minmax({apply(left.low, right.low), apply(left.low, right.high),
                                        apply(left.high, right.low), apply(left.high, right.high)});
  return {low, high};
}

constexpr std::int64_t saturated(double value) {
  constexpr auto most = static_cast<double>(interval::beyond);
  return static_cast<std::int64_t>(std::clamp(value, -most, most));
}

// Doubles are exact up to `beyond`, and cannot overflow.
constexpr std::int64_t saturated_product(std::int64_t left, std::int64_t right) {
  return saturated(static_cast<double>(left) * static_cast<double>(right));
}

constexpr interval combine_bits(binary_operator operation, interval left, interval right) {
  if (operation == binary_operator::bit_and) {
    const std::int64_t high = std::min(left.low < 0 ? interval::beyond : left.high,
                                       right.low < 0 ? interval::beyond : right.high);
    return {0, high};
  }
  const interval both = hull(left, right);
  if (both.low < 0) {
    return {};
  }
  const std::uint64_t next_power = std::bit_ceil(static_cast<std::uint64_t>(both.high) + 1);
  return {0, static_cast<std::int64_t>(next_power) - 1};
}

constexpr interval combine_shift(binary_operator operation, interval left, interval count) {
  if (!shift_counts(scalar_kind::u32).contains(count) ||
      (operation == binary_operator::shift_left && left.low < 0)) {
    return {};
  }
  return at_corners(left, count, [&](std::int64_t value, std::int64_t bits) {
    return operation == binary_operator::shift_left
               ? saturated_product(value, std::int64_t{1} << bits)
               : value >> bits;
  });
}

}  // namespace detail

// The result before it wraps. It fits no type if some target leaves the result undefined.
constexpr interval combine(binary_operator operation, interval left, interval right) {
  switch (operation) {
    case binary_operator::add:
      return {left.low + right.low, left.high + right.high};
    case binary_operator::subtract:
      return {left.low - right.high, left.high - right.low};
    case binary_operator::multiply:
      return detail::at_corners(left, right, detail::saturated_product);
    case binary_operator::divide:
      if (right.contains(0) || right.contains(-1)) {
        return {};
      }
      return detail::at_corners(left, right,
                                [](std::int64_t value, std::int64_t by) { return value / by; });
    case binary_operator::remainder:
      return left.low >= 0 && right.low > 0 ? interval{0, std::min(left.high, right.high - 1)}
                                            : interval{};
    case binary_operator::bit_and:
    case binary_operator::bit_or:
    case binary_operator::bit_xor:
      return detail::combine_bits(operation, left, right);
    case binary_operator::shift_left:
    case binary_operator::shift_right:
      return detail::combine_shift(operation, left, right);
    default:
      return values_of(scalar_kind::boolean);
  }
}

}  // namespace heddle
