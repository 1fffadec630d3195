// Builds the integer operations that give WGSL's results on any target.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include <heddle/numeric/scalars.hpp>
#include <heddle/transform/detail/guarding.hpp>

namespace heddle::detail {

// Each function takes detached nodes. `take(parent, slot)` detaches a child of one of them.
template <class Host>
class integer_builder {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  explicit integer_builder(Host& host) : host_(host), build_(host) {}

  // The unsigned integer with the same bits. It undoes the conversion that ends a wrapping
  // operation, so a chain of them converts only its leaves and its result.
  template <class Take>
  node as_unsigned(node value, Take take) const {
    const type_facts shape = build_.facts_of(value);
    if (host_.category(value) == category::construct && host_.child_count(value) == 1 &&
        !host_.is_constant(value)) {
      const type_facts inner = build_.facts_of(host_.child(value, 0));
      if (inner.scalar == unsigned_of(shape.scalar) && inner.rows == shape.rows) {
        return take(value, 0);
      }
    }
    if (const node folded = unsigned_constant(value, shape.scalar)) {
      return folded;
    }
    return build_.convert(value, unsigned_of(shape.scalar));
  }

  // `i32(u32(left) + u32(right))`.
  template <class Take>
  node wrapping(binary_operator operation, node left, node right, Take take) const {
    const scalar_kind scalar = build_.facts_of(left).scalar;
    const node first = as_unsigned(left, take);
    const node second = is_shift(operation) ? right : as_unsigned(right, take);
    return build_.convert(build_.binary(operation, first, second), scalar);
  }

  // A call of the function that divides signed integers, or takes their remainder.
  node signed_division(binary_operator operation, node left, node right) {
    const std::uint8_t rows = std::max(build_.facts_of(left).rows, build_.facts_of(right).rows);
    const node first = build_.splat(left, rows);
    const node second = build_.splat(right, rows);
    return build_.call(function_for({operation, build_.facts_of(first).scalar, rows}),
                       {first, second});
  }

  // Adds the functions that have been called to the module, callees first.
  void finish() {
    while (!definitions_.empty()) {
      build_.add_to_module(definitions_.pop());
    }
  }

 private:
  struct division {
    binary_operator operation;
    scalar_kind scalar;
    std::uint8_t rows;

    friend bool operator==(division, division) = default;
  };

  using division_function = std::pair<division, symbol>;

  // WGSL refuses to convert an abstract constant that is negative. Any other keeps its name.
  // No double holds the bits of a negative i64.
  node unsigned_constant(node value, scalar_kind scalar) const {
    scalar_buffer parts;
    const auto is_negative = [](double part) { return part < 0; };
    if (!read_constant(host_, value, parts) ||
        (std::ranges::any_of(parts, is_negative) ? scalar == scalar_kind::i64
                                                 : host_.category(value) == category::reference)) {
      return {};
    }
    for (double& part : parts) {
      part += part < 0 ? std::ldexp(1, static_cast<int>(width_of(scalar))) : 0;
    }
    return build_.constant(build_.shaped_like(value, unsigned_of(scalar)), parts.from(0));
  }

  symbol function_for(division wanted) {
    const auto known = std::ranges::find(functions_, wanted, &division_function::first);
    if (known != functions_.end()) {
      return known->second;
    }
    const bool divides = wanted.operation == binary_operator::divide;
    const type_of<Host> number = build_.numeric_type(wanted.scalar, wanted.rows);
    const symbol left = build_.parameter("dividend", number);
    const symbol right = build_.parameter("divisor", number);
    const node result = wanted.rows != 1 ? by_component(wanted, left, right)
                        : divides        ? quotient(wanted.scalar, left, right)
                                         : remainder(left, right);
    const std::string_view scalar = name_of(wanted.scalar);
    const std::string stem = concat(
        divides ? "divide_" : "remainder_", wanted.rows == 1 ? "" : concat("vec", int{wanted.rows}),
        wanted.rows != 1 && wanted.scalar == scalar_kind::i32 ? "i" : scalar);
    definitions_.push(build_.definition(stem, number, std::array{left, right},
                                        build_.block({build_.return_(result)})));
    functions_.emplace(wanted, host_.symbol_of(definitions_.top()));
    return functions_.top().second;
  }

  node number_like(symbol variable, std::int64_t value) const {
    return build_.literal(host_.symbol_type(variable), static_cast<double>(value));
  }

  node equals(symbol variable, std::int64_t value) const {
    const node read = build_.reference(variable);
    return build_.binary(op<binary_operator::equal>, read, number_like(variable, value));
  }

  // Where the quotient would be undefined, it is the dividend.
  node quotient(scalar_kind scalar, symbol left, symbol right) const {
    const node is_zero = equals(right, 0);
    const node is_least = equals(left, numeric::lowest_integer(scalar));
    const node overflows = build_.logical_and(is_least, equals(right, -1));
    const node is_undefined = build_.logical_or(is_zero, overflows);
    const node one = number_like(right, 1);
    const node divisor = build_.select(is_undefined, one, build_.reference(right));
    return build_.binary(binary_operator::divide, build_.reference(left), divisor);
  }

  // Metal and GLSL leave `%` undefined for a negative operand, so it comes from the quotient.
  node remainder(symbol left, symbol right) {
    const node dividend = build_.reference(left);
    const node whole = signed_division(binary_operator::divide, dividend, build_.reference(right));
    const node product =
        plain_or_wrapping(binary_operator::multiply, whole, build_.reference(right));
    const node rest = plain_or_wrapping(binary_operator::subtract, build_.reference(left), product);
    const node is_zero = equals(right, 0);
    return build_.select(is_zero, number_like(left, 0), rest);
  }

  node plain_or_wrapping(binary_operator operation, node left, node right) const {
    if constexpr (makes_scalar<Host, scalar_kind::u32>) {
      return wrapping(operation, left, right,
                      [&](node parent, std::size_t slot) { return host_.take(parent, slot); });
    } else {
      return build_.binary(operation, left, right);
    }
  }

  // Not every language compares the components of vectors one by one.
  node by_component(division whole, symbol left, symbol right) {
    small_stack<node, 4> parts;
    for (std::int32_t index = 0; index < whole.rows; ++index) {
      const auto part_of = [&](symbol vector) {
        const node read = build_.reference(vector);
        return build_.index(read, build_.literal(index));
      };
      const node first = part_of(left);
      parts.push(signed_division(whole.operation, first, part_of(right)));
    }
    return build_.construct(build_.numeric_type(whole.scalar, whole.rows), parts.from(0));
  }

  Host& host_;
  builder<Host> build_;
  small_stack<division_function, 8> functions_;
  small_stack<node, 8> definitions_;
};

}  // namespace heddle::detail
