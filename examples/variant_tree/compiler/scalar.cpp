#include "variant_tree/compiler/scalar.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <concepts>
#include <limits>

#include "variant_tree/compiler/interpreter.hpp"

namespace sl {

namespace {

template <class To, class From>
To convert_to(From number) {
  if constexpr (std::floating_point<From> && std::integral<To>) {
    using limits = std::numeric_limits<To>;
    const double nearest = std::clamp<double>(number, limits::min(), limits::max());
    return std::isnan(number) ? To{} : static_cast<To>(nearest);
  } else {
    return static_cast<To>(number);
  }
}

template <class Number>
Number divide(Number left, Number right, Loc where) {
  if (std::integral<Number> && right == 0) {
    throw error(where, "this divides by zero");
  }
  if constexpr (std::signed_integral<Number>) {
    if (right == -1 && left == std::numeric_limits<Number>::min()) {
      throw error(where, "this division overflows");
    }
  }
  return left / right;
}

// Integers are added, subtracted and multiplied as unsigned ones, which wrap.
template <class Number>
scalar compute_as(BinOp operation, Number left, Number right, Loc where) {
  using wrapping = std::conditional_t<std::integral<Number>, std::uint32_t, float>;
  const auto first = static_cast<wrapping>(left);
  const auto second = static_cast<wrapping>(right);
  switch (operation) {
    case BinOp::Add:
      return static_cast<Number>(first + second);
    case BinOp::Sub:
      return static_cast<Number>(first - second);
    case BinOp::Mul:
      return static_cast<Number>(first * second);
    case BinOp::Div:
      return divide(left, right, where);
    case BinOp::Lt:
      return left < right;
    case BinOp::Eq:
      return left == right;
    default:
      throw error(where, "this operator does not take numbers");
  }
}

scalar compute_as(BinOp operation, bool left, bool right, Loc where) {
  switch (operation) {
    case BinOp::Eq:
      return left == right;
    case BinOp::And:
      return left && right;
    case BinOp::Or:
      return left || right;
    default:
      throw error(where, "this operator does not take booleans");
  }
}

}  // namespace

scalar convert(const scalar& number, Base base) {
  const auto from = [&](auto held) -> scalar {
    switch (base) {
      case Base::Bool:
        return static_cast<bool>(held);
      case Base::UInt:
        return convert_to<std::uint32_t>(held);
      case Base::Float:
        return convert_to<float>(held);
      default:
        return convert_to<std::int32_t>(held);
    }
  };
  return v2::visit(from, number);
}

scalar compute(BinOp operation, const scalar& left, const scalar& right, Loc where) {
  if (left.index() != right.index()) {
    throw error(where, "the operands have different types");
  }
  return v2::visit(
      [&]<class Number>(Number held) {
        return compute_as(operation, held, v2::get<Number>(right), where);
      },
      left);
}

scalar negate(const scalar& number) {
  if (const float* const real = v2::get_if<float>(&number)) {
    return -*real;
  }
  const std::uint32_t negated = 0U - static_cast<std::uint32_t>(bits_of(number));
  return convert(negated, v2::holds_alternative<std::uint32_t>(number) ? Base::UInt : Base::Int);
}

std::int32_t bits_of(const scalar& number) {
  const float* const real = v2::get_if<float>(&number);
  return real != nullptr ? std::bit_cast<std::int32_t>(*real)
                         : v2::get<std::int32_t>(convert(number, Base::Int));
}

std::string text_of(const scalar& number) {
  return v2::visit([](auto held) { return std::to_string(held); }, number);
}

}  // namespace sl
