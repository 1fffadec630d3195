// The values of operators, built-in functions, conversions and constructors, for any host.
//
//   const numeric::value seven(scalar_kind::i32, 7), zero(scalar_kind::i32, 0);
//   fold(binary_operator::divide, seven, zero).fault                      fault::division_by_zero
//   fold(binary_operator::divide, seven, zero, rules::run_time)->scalar(0)    7
//
// Operands may be what C-like shading languages allow: a scalar beside a vector or a matrix, a
// signed shift count, `^` on booleans, `-` on a matrix or a u32. Operands of the wrong types give
// `fault::undefined`. Every float operation is rounded to its type.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <heddle/numeric/detail/builtins.hpp>
#include <heddle/numeric/operand_rules.hpp>

namespace heddle::numeric {

// Under both, `+`, `-` and `*` wrap on concrete integers, and a float that is not finite is a
// fault.
enum class rules : std::uint8_t {
  // A const-expression: what WGSL would refuse is a fault.
  constant,
  // A running shader: `x / 0` is `x`, `x % 0` is 0, a shift takes its count modulo its width and
  // loses
  // bits, and a bit field is cut to the word.
  run_time
};

// A value, or why there is none.
struct [[nodiscard]] folded {
  folded(numeric::fault why) : fault(why) {}

  folded(const numeric::value& result) : value(result) {
    if (!result.is_valid()) {
      fault = is_float(result.kind()) ? fault::not_finite : fault::overflow;
    }
  }

  explicit operator bool() const { return fault == fault::none; }
  const numeric::value& operator*() const { return value; }
  const numeric::value* operator->() const { return &value; }

  numeric::value value{};
  numeric::fault fault{};
};

namespace detail {

// Why one of the operands has no value itself.
inline fault fault_in(std::span<const value> operands) {
  for (const value& operand : operands) {
    if (!operand.shape().exists()) {
      return fault::undefined;
    }
    if (!operand.is_valid()) {
      return folded(operand).fault;
    }
  }
  return fault::none;
}

template <class Operation>
fault fault_in(Operation operation, std::span<const value> operands, rules mode) {
  const auto known = [&](std::size_t slot) { return operands[slot]; };
  const verdict refused =
      mode == rules::constant ? check_operands(operation, operands[0].kind(), known) : std::nullopt;
  return refused ? refused->fault : fault::none;
}

inline shape binary_shape(binary_operator operation, shape left, shape right) {
  const bool is_xor = operation == binary_operator::bit_xor && left.scalar == scalar_kind::boolean;
  const bool kinds_fit =
      is_shift(operation) ? is_integer(right.scalar) : left.scalar == right.scalar;
  if (!kinds_fit || !(is_xor || operand_scalars(operation).contains(left.scalar))) {
    return {};
  }
  if (is_matrix_product(operation, left, right)) {
    return result_size(operation, left, right);
  }
  if (!has_same_size(left, right) && !left.is_scalar() && !right.is_scalar()) {
    return {};
  }
  return (left.is_scalar() ? right : left)
      .of(is_comparison(operation) ? scalar_kind::boolean : left.scalar);
}

inline value repeated(const value& scalar, std::uint8_t rows) {
  value result(shape{scalar.kind(), rows});
  for (std::size_t row = 0; row < rows; ++row) {
    result.push_bits(scalar.bits(0));
  }
  return result;
}

// Repeats the scalars that the overload wants as vectors. No rows if the overload does not fit.
inline shape fit_overload(const builtins::overload& row, std::span<value> arguments) {
  if (row.parameters.size() != arguments.size() ||
      row.result.form == builtins::form::result_struct) {
    return {};
  }
  std::array<shape, 4> shapes{};
  std::ranges::transform(arguments, shapes.begin(), &value::shape);
  const std::uint8_t rows = shared_rows(row, std::span(shapes).first(arguments.size()));
  binding bound{row.kinds};
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const builtins::pattern& wanted = row.parameters[index];
    if (shapes[index].is_scalar() && builtins::has_shared_size(wanted.form)) {
      arguments[index] = repeated(arguments[index], rows);
    }
    if (is_abstract(shapes[index].scalar) || !bind(wanted, arguments[index].shape(), bound)) {
      return {};
    }
  }
  return bound.kinds.empty() ? shape{} : result_shape(row.result, bound, shapes[0]);
}

}  // namespace detail

inline folded fold(unary_operator operation, const value& operand) {
  if (const fault why = detail::fault_in({&operand, 1}); why != fault::none) {
    return why;
  }
  const bool negates = operation == unary_operator::negate;
  if (!(negates ? scalars::numbers : operand_scalars(operation)).contains(operand.kind())) {
    return fault::undefined;
  }
  value result(operand.shape());
  for (std::size_t index = 0; index < result.size(); ++index) {
    result.push_bits(detail::fold_unary(operation, operand.bits(index), operand.kind()));
  }
  return result;
}

// A comparison of vectors gives a vector.
inline folded fold(binary_operator operation, const value& left, const value& right,
                   rules mode = rules::constant) {
  const std::array operands{left, right};
  const shape type = detail::binary_shape(operation, left.shape(), right.shape());
  fault why = type.exists() ? detail::fault_in(operands) : fault::undefined;
  why = why == fault::none ? detail::fault_in(operation, operands, mode) : why;
  if (why != fault::none) {
    return why;
  }
  if (mode == rules::constant || !is_integer(type.scalar) || is_abstract(type.scalar)) {
    return detail::fold_binary(operation, left, right, type);
  }
  value result(type);
  for (std::size_t index = 0; index < result.size(); ++index) {
    result.push(
        detail::run_integers(operation, left.integer(index), right.integer(index), type.scalar));
  }
  return result;
}

// The arguments are concrete. `bitcast` and `split` give the values of bitcast, frexp and modf.
inline folded fold(builtin_function function, std::span<const value> arguments,
                   rules mode = rules::constant) {
  std::array<value, 4> storage;
  if (!can_fold(function) || arguments.size() > storage.size()) {
    return fault::undefined;
  }
  if (const fault why = detail::fault_in(arguments); why != fault::none) {
    return why;
  }
  const std::span<value> fitted = std::span(storage).first(arguments.size());
  for (const builtins::overload& row : builtins::row_of(function).overloads) {
    std::ranges::copy(arguments, fitted.begin());
    if (const shape type = detail::fit_overload(row, fitted); type.exists()) {
      const fault why = detail::fault_in(function, fitted, mode);
      return why == fault::none ? folded(detail::fold_builtin(function, fitted, type)) : why;
    }
  }
  return fault::undefined;
}

// The two members of the result of frexp or modf, whose argument is made of floats.
inline std::array<value, 2> split(builtin_function function, const value& argument) {
  const shape type = argument.shape();
  const value first = detail::fold_builtin(function, {&argument, 1}, type);
  if (function == builtin_function::modf) {
    return {first, detail::fold_builtin(builtin_function::trunc, {&argument, 1}, type)};
  }
  const scalar_kind kind = is_abstract(type.scalar) ? scalar_kind::abstract_int : scalar_kind::i32;
  return {first, detail::apply(detail::fold_exponent, {&argument, 1}, type.of(kind))};
}

inline folded bitcast(const value& operand, shape wanted) {
  if (!can_bitcast(operand.shape(), wanted)) {
    return fault::undefined;
  }
  return operand.is_valid() ? detail::fold_builtin(builtin_function::bitcast, {&operand, 1}, wanted)
                            : operand;
}

// A float that becomes an integer is truncated, and saturates.
inline folded convert(const value& operand, scalar_kind wanted) {
  if (const fault why = detail::fault_in({&operand, 1}); why != fault::none) {
    return why;
  }
  value result(operand.shape().of(wanted));
  for (std::size_t index = 0; index < result.size(); ++index) {
    result.push_bits(convert_scalar(operand.bits(index), operand.kind(), wanted));
  }
  return result;
}

// A column of a matrix, or a component of a vector. A scalar is its own only part.
inline folded part(const value& whole, std::size_t index) {
  const bool is_matrix = whole.shape().is_matrix();
  if (!whole.is_valid()) {
    return whole;
  }
  if (index >= (is_matrix ? whole.columns() : whole.rows())) {
    return fault::out_of_range;
  }
  value result(shape{whole.kind(), is_matrix ? whole.shape().rows : std::uint8_t{1}});
  for (std::size_t row = 0; row < result.size(); ++row) {
    result.push_bits(whole.bits(index * result.size() + row));
  }
  return result;
}

}  // namespace heddle::numeric
