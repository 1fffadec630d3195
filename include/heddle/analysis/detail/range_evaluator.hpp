// The bounds of one expression, given those of its variables.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>

#include <heddle/analysis/interval.hpp>
#include <heddle/host/building.hpp>

namespace heddle::detail {

template <class Host>
bool is_call_of(Host& host, node_of<Host> item, builtin_function function) {
  return is_a(host, item, category::intrinsic) &&
         operation_if<builtin_function>(host, item) == function;
}

// The scalar of a numeric expression, or none.
template <class Host>
scalar_kind scalar_of(Host& host, node_of<Host> expression) {
  const type_facts facts = host.describe_type(host.type_of(expression));
  return facts.family == type_family::numeric ? facts.scalar : scalar_kind::none;
}

constexpr bool is_32_bit_integer(scalar_kind scalar) {
  return scalar == scalar_kind::i32 || scalar == scalar_kind::u32;
}

// It looks at a fixed number of nodes, so neither its time nor its depth grows with the input.
// `variable(reference)` gives the bounds of what a reference reads.
template <class Host, class Variable>
class range_evaluator {
 public:
  using node = node_of<Host>;

  range_evaluator(Host& host, Variable variable) : host_(host), variable_(variable) {}

  // The bounds of a vector hold for each component.
  interval of(node expression) {
    const bool is_constant = host_.is_constant(expression);
    if (const auto value = is_constant ? host_.integer_value(expression) : std::nullopt) {
      const std::int64_t bound = std::clamp(*value, -interval::beyond, interval::beyond);
      return {bound, bound};
    }
    const scalar_kind scalar = scalar_of(host_, expression);
    const interval whole = values_of(scalar);
    if (!is_integer(scalar)) {
      return whole;
    }
    if (scalar_buffer parts; is_constant && read_constant(host_, expression, parts)) {
      return of_scalars(parts);
    }
    const bool is_followed = is_32_bit_integer(scalar) || is_a_guard(expression);
    const interval exact = is_followed && --budget_ >= 0 ? of_operation(expression) : whole;
    return whole.contains(exact) ? exact : whole;
  }

 private:
  static interval of_scalars(const scalar_buffer& parts) {
    if (parts.empty()) {
      return {0, 0};
    }
    const auto [low, high] = std::ranges::minmax(parts);
    return {saturated(low), saturated(high)};
  }

  // The bounds of `n & 63` and `max(n, 1)` do not depend on the width of the type.
  bool is_a_guard(node item) const {
    return host_.category(item) == category::binary
               ? operation_if<binary_operator>(host_, item) == binary_operator::bit_and
               : is_call_of(host_, item, builtin_function::max);
  }

  interval of_slot(node parent, std::size_t slot) { return of(host_.child(parent, slot)); }

  interval of_operation(node item) {
    switch (host_.category(item)) {
      case category::reference:
        return variable_(item);
      case category::unary:
        return operation_if<unary_operator>(host_, item) == unary_operator::negate
                   ? combine(binary_operator::subtract, {0, 0}, of_slot(item, 0))
                   : interval{};
      case category::binary:
        return of_binary(item);
      case category::construct:
        return of_any(item, 0, host_.child_count(item));
      case category::conditional:
        return of_any(item, 1, 3);
      case category::intrinsic:
        return of_builtin(item);
      default:
        return {};
    }
  }

  // The right operand goes first, because it is the one that is usually a constant.
  interval of_binary(node item) {
    const auto operation = operation_if<binary_operator>(host_, item);
    if (!operation) {
      return {};
    }
    const interval right = of_slot(item, 1);
    return combine(*operation, of_slot(item, 0), right);
  }

  // A value that is one of those in the slots from `first` up to `end`, or zero if there are none.
  interval of_any(node item, std::size_t first, std::size_t end) {
    interval result = first == end ? interval{0, 0} : of_slot(item, first);
    for (std::size_t slot = first + 1; slot < end; ++slot) {
      result = hull(result, of_slot(item, slot));
    }
    return result;
  }

  interval of_builtin(node call) {
    const auto function = operation_if<builtin_function>(host_, call);
    if (function == builtin_function::min || function == builtin_function::max) {
      const interval right = of_slot(call, 1);
      const interval left = of_slot(call, 0);
      return function == builtin_function::min ? minimum(left, right) : maximum(left, right);
    }
    if (function == builtin_function::clamp) {
      const interval low = of_slot(call, 1);
      const interval high = of_slot(call, 2);
      return low.high <= high.low ? minimum(maximum(of_slot(call, 0), low), high) : interval{};
    }
    return function == builtin_function::select ? of_any(call, 0, 2) : interval{};
  }

  Host& host_;
  Variable variable_;
  int budget_ = 16;
};

}  // namespace heddle::detail
