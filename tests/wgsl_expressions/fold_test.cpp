// Folding without a tree. values_test.cpp checks the same arithmetic through WGSL's text.
#include <cmath>
#include <cstdint>
#include <limits>
#include <vector>

#include <heddle/numeric/operations.hpp>

#include "support/catch.hpp"

namespace expression_tests::folding {

using heddle::binary_operator;
using heddle::builtin_function;
using heddle::scalar_kind;
using heddle::numeric::fault;
using heddle::numeric::fold;
using heddle::numeric::folded;
using heddle::numeric::rules;
using heddle::numeric::shape;
using heddle::numeric::value;
using numbers = std::vector<double>;
using values = std::vector<value>;

constexpr double lowest = std::numeric_limits<std::int32_t>::min();

value of(scalar_kind kind, const numbers& scalars) {
  return {{kind, static_cast<std::uint8_t>(scalars.size())}, scalars};
}

value i32(const numbers& scalars) {
  return of(scalar_kind::i32, scalars);
}

value u32(const numbers& scalars) {
  return of(scalar_kind::u32, scalars);
}

value f32(const numbers& scalars) {
  return of(scalar_kind::f32, scalars);
}

numbers scalars(const folded& result) {
  REQUIRE(result.fault == fault::none);
  return result->scalars();
}

TEST_CASE("64-bit integers fold as those of C++ do") {
  const auto make = [](scalar_kind kind, std::uint64_t bits) {
    value made(shape{kind, 1});
    made.push_bits(bits);
    return made;
  };
  constexpr std::uint64_t samples[] = {3, 61, 0x9E3779B97F4A7C15, ~std::uint64_t{6}, 1ULL << 63U};
  const auto check = [&]<class Integer>(scalar_kind kind, Integer left, Integer right) {
    const auto bits = [&](binary_operator operation) {
      const value first = make(kind, static_cast<std::uint64_t>(left));
      const value second = make(kind, static_cast<std::uint64_t>(right));
      return static_cast<Integer>(fold(operation, first, second, rules::run_time)->bits(0));
    };
    CHECK(bits(binary_operator::divide) == left / right);
    CHECK(bits(binary_operator::remainder) == left % right);
    CHECK(bits(binary_operator::shift_right) == left >> (right & 63));
    CHECK(bits(binary_operator::less) == Integer{left < right});
    CHECK(convert(make(kind, static_cast<std::uint64_t>(left)), scalar_kind::f32)->scalar(0) ==
          static_cast<float>(left));
  };
  for (const std::uint64_t left : samples) {
    for (const std::uint64_t right : samples) {
      check(scalar_kind::u64, left, right);
      check(scalar_kind::i64, static_cast<std::int64_t>(left), static_cast<std::int64_t>(right));
    }
  }
  CHECK(convert(f32({1e30}), scalar_kind::u64)->bits(0) == 0xFFFFFF0000000000);
  CHECK(convert(f32({-1e30}), scalar_kind::i16)->integer(0) == -32768);
}

TEST_CASE("what WGSL refuses as a constant has a value at run time") {
  struct row {
    binary_operator operation;
    double left;
    double right;
    fault refusal;
    double at_run_time;
  };
  using enum binary_operator;
  for (const row& each : {row{divide, 7, 0, fault::division_by_zero, 7},
                          row{remainder, 7, 0, fault::division_by_zero, 0},
                          row{divide, lowest, -1, fault::overflow, lowest},
                          row{remainder, lowest, -1, fault::overflow, 0},
                          row{shift_left, 3, 31, fault::overflow, lowest},
                          row{shift_left, 3, 33, fault::out_of_range, 6},
                          row{shift_right, -8, 34, fault::out_of_range, -2},
                          row{shift_right, lowest, -1, fault::out_of_range, -1},
                          row{subtract, lowest, 1, fault::none, -lowest - 1}}) {
    const value left = i32({each.left});
    const value right = i32({each.right});
    CHECK(fold(each.operation, left, right).fault == each.refusal);
    CHECK(scalars(fold(each.operation, left, right, rules::run_time)) == numbers{each.at_run_time});
  }
  const values field{u32({0xF0000000}), u32({28}), u32({9})};
  CHECK(fold(builtin_function::extract_bits, field).fault == fault::out_of_range);
  CHECK(scalars(fold(builtin_function::extract_bits, field, rules::run_time)) == numbers{15});
}

TEST_CASE("a float that is not finite never folds") {
  const value huge = f32({3e38});
  CHECK(fold(binary_operator::add, huge, huge, rules::run_time).fault == fault::not_finite);
  CHECK(fold(builtin_function::sqrt, values{f32({-1})}).fault == fault::not_finite);
  CHECK(fold(binary_operator::less, f32({std::nan("")}), huge).fault == fault::not_finite);
  CHECK(convert(huge, scalar_kind::f16).fault == fault::not_finite);
}

TEST_CASE("operands are those of C-like languages") {
  CHECK(scalars(fold(builtin_function::min, values{i32({1, 5}), i32({3})})) == numbers{1, 3});
  CHECK(scalars(fold(binary_operator::bit_and, u32({6}), u32({3, 4}))) == numbers{2, 4});
  CHECK(scalars(fold(heddle::unary_operator::negate, u32({1}))) == numbers{0xFFFFFFFF});
  const value matrix({scalar_kind::f32, 2, 2}, numbers{1, 2, 3, 4});
  CHECK(scalars(fold(binary_operator::multiply, matrix, f32({1, 10}))) == numbers{31, 42});
  CHECK(scalars(fold(binary_operator::divide, matrix, matrix)) == numbers{1, 1, 1, 1});
  const shape truth{scalar_kind::boolean, 1};
  const values pair{i32({1, 2}), i32({1, 3})};
  CHECK(scalars(fold(binary_operator::equal, pair, truth)) == numbers{0});
  CHECK(scalars(fold(binary_operator::not_equal, pair, truth)) == numbers{1});
  CHECK(scalars(fold(builtin_function::bitcast, values{f32({1})}, {scalar_kind::u32, 1})) ==
        numbers{0x3F800000});
}

TEST_CASE("operands of the wrong types are undefined") {
  CHECK(fold(binary_operator::add, i32({1}), f32({1})).fault == fault::undefined);
  CHECK(fold(binary_operator::add, i32({1, 2}), i32({1, 2, 3})).fault == fault::undefined);
  CHECK(fold(builtin_function::sqrt, values{i32({4})}).fault == fault::undefined);
  CHECK(fold(builtin_function::clamp, values{i32({4})}).fault == fault::undefined);
  CHECK(fold(builtin_function::dpdx, values{f32({4})}).fault == fault::undefined);
}

TEST_CASE("constructors follow GLSL") {
  using heddle::numeric::construct;
  const shape vec3{scalar_kind::f32, 3};
  CHECK(scalars(construct(vec3, values{})) == numbers{0, 0, 0});
  CHECK(scalars(construct(vec3, values{i32({2})})) == numbers{2, 2, 2});
  CHECK(scalars(construct(vec3, values{i32({1}), u32({2, 3, 4})})) == numbers{1, 2, 3});
  CHECK(construct(vec3, values{i32({1, 2})}).fault == fault::undefined);
  const folded diagonal = construct({scalar_kind::f32, 2, 2}, values{f32({5})});
  CHECK(scalars(construct({scalar_kind::f32, 3, 3}, values{*diagonal})) ==
        numbers{5, 0, 0, 0, 5, 0, 0, 0, 1});
}

}  // namespace expression_tests::folding
