// Builds the integer operations that give WGSL's results on any target.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <heddle/transform/detail/guarding.hpp>

namespace heddle::detail {

// Each function takes detached nodes. `take(parent, slot)` detaches a child of one of them.
template <class Host>
class integer_builder {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  explicit integer_builder(Host& host) : host_(host), build_(host) {}

  // The `u32` with the same bits. It undoes the conversion that ends a wrapping operation, so a
  // chain of them converts only its leaves and its result.
  template <class Take>
  node as_unsigned(node value, Take take) const {
    const type_facts shape = build_.facts_of(value);
    if (host_.category(value) == category::construct && host_.child_count(value) == 1 &&
        !host_.is_constant(value)) {
      const type_facts inner = build_.facts_of(host_.child(value, 0));
      if (inner.scalar == scalar_kind::u32 && inner.rows == shape.rows) {
        return take(value, 0);
      }
    }
    if (const node folded = unsigned_constant(value)) {
      return folded;
    }
    return build_.convert(value, scalar_kind::u32);
  }

  // `i32(u32(left) + u32(right))`.
  template <class Take>
  node wrapping(binary_operator operation, node left, node right, Take take) const {
    const node first = as_unsigned(left, take);
    const node second = is_shift(operation) ? right : as_unsigned(right, take);
    return build_.convert(build_.binary(operation, first, second), scalar_kind::i32);
  }

  // A call of the function that divides signed integers, or takes their remainder.
  node signed_division(binary_operator operation, node left, node right) {
    const std::uint8_t rows = std::max(build_.facts_of(left).rows, build_.facts_of(right).rows);
    const node first = build_.splat(left, rows);
    const node second = build_.splat(right, rows);
    return build_.call(function_for(operation, rows), {first, second});
  }

  // Adds the functions that have been called to the module, callees first.
  void finish() {
    for (; !definitions_.empty(); definitions_.pop_back()) {
      build_.add_to_module(definitions_.back());
    }
  }

 private:
  // WGSL refuses to convert an abstract constant that is negative. Any other keeps its name.
  node unsigned_constant(node value) const {
    auto parts = host_.is_constant(value) ? host_.constant_value(value) : std::nullopt;
    if (!parts || (host_.category(value) == category::reference &&
                   std::ranges::all_of(*parts, [](double part) { return part >= 0; }))) {
      return {};
    }
    for (double& part : *parts) {
      part = static_cast<std::uint32_t>(static_cast<std::int64_t>(part));
    }
    return build_.constant(build_.shaped_like(value, scalar_kind::u32), *parts);
  }

  symbol function_for(binary_operator operation, std::uint8_t rows) {
    const bool divides = operation == binary_operator::divide;
    symbol& known = functions_[divides ? 0 : 1][rows - 1U];
    if (known) {
      return known;
    }
    const type_of<Host> number = build_.numeric_type(scalar_kind::i32, rows);
    const symbol left = build_.parameter("dividend", number);
    const symbol right = build_.parameter("divisor", number);
    const node result = rows != 1 ? by_component(operation, left, right, rows)
                        : divides ? quotient(left, right)
                                  : remainder(left, right);
    const std::string stem = concat(divides ? "divide_" : "remainder_",
                                    rows == 1 ? "i32" : concat("vec", int{rows}, 'i'));
    definitions_.push_back(build_.definition(stem, number, std::array{left, right},
                                             build_.block({build_.return_(result)})));
    known = host_.symbol_of(definitions_.back());
    return known;
  }

  node equals(symbol variable, std::int32_t value) const {
    const node read = build_.reference(variable);
    return build_.binary(op<binary_operator::equal>, read, build_.literal(value));
  }

  // Where the quotient would be undefined, it is the dividend.
  node quotient(symbol left, symbol right) const {
    const node is_zero = equals(right, 0);
    const node is_least = equals(left, INT32_MIN);
    const node overflows = build_.logical_and(is_least, equals(right, -1));
    const node is_undefined = build_.logical_or(is_zero, overflows);
    const node one = build_.literal(1);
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
    return build_.select(is_zero, build_.literal(0), rest);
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
  node by_component(binary_operator operation, symbol left, symbol right, std::uint8_t rows) {
    std::vector<node> parts;
    for (std::int32_t index = 0; index < rows; ++index) {
      const auto part_of = [&](symbol vector) {
        const node whole = build_.reference(vector);
        return build_.index(whole, build_.literal(index));
      };
      const node first = part_of(left);
      parts.push_back(signed_division(operation, first, part_of(right)));
    }
    return build_.construct(build_.numeric_type(scalar_kind::i32, rows), parts);
  }

  Host& host_;
  builder<Host> build_;
  std::array<std::array<symbol, 4>, 2> functions_{};
  std::vector<node> definitions_;
};

}  // namespace heddle::detail
