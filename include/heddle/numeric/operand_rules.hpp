// WGSL's rules for operands that are constant. They hold even where the result is not constant:
// `x / 0`, `x << 32` and `clamp(x, 2, 1)` are errors.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <heddle/core/config.hpp>
#include <heddle/numeric/value.hpp>

namespace heddle::numeric {

// Why an operation has no value.
enum class fault : std::uint8_t {
  none,
  overflow,          // An integer result does not fit.
  division_by_zero,  // Of integers.
  out_of_range,      // An operand breaks another rule of this header.
  not_finite,        // A float is infinite or not a number, or is outside a function's domain.
  undefined          // No constant operation takes operands of these types.
};

struct objection {
  numeric::fault fault{};
  std::size_t operand = 0;  // The one to blame.
  std::string message{};
};

using verdict = std::optional<objection>;

// Gives the value of the operand in a slot, if that is constant. It is asked for exactly the slots
// that a rule is about.
template <class Known>
concept known_operands = requires(Known known, std::size_t slot) {
  { known(slot) } -> std::convertible_to<std::optional<value>>;
};

namespace detail {

template <class... Parts>
HEDDLE_COLD verdict out_of_range(std::size_t slot, const Parts&... parts) {
  return objection{fault::out_of_range, slot, concat(parts...)};
}

}  // namespace detail

// Of every component of an integer operand.
inline verdict check_range(const std::optional<value>& operand, std::size_t slot,
                           std::int64_t lowest, std::int64_t highest, std::string_view what) {
  for (std::size_t index = 0; operand && index < operand->size(); ++index) {
    const std::int64_t given = operand->integer(index);
    if (given < lowest) {
      return detail::out_of_range(slot, what, " must be at least ", lowest, ", but is ", given);
    }
    if (given > highest) {
      return detail::out_of_range(slot, what, " must be at most ", highest, ", but is ", given);
    }
  }
  return std::nullopt;
}

namespace detail {

inline verdict check_divisor(const std::optional<value>& divisor) {
  for (std::size_t index = 0; divisor && index < divisor->size(); ++index) {
    if (divisor->bits(index) == 0) {
      return objection{fault::division_by_zero, 1, "integer division by zero"};
    }
  }
  return std::nullopt;
}

inline verdict check_limits(const std::optional<value>& low, const std::optional<value>& high) {
  for (std::size_t index = 0; low && high && index < std::max(low->size(), high->size()); ++index) {
    if (is_less(*high, *low, index)) {
      return out_of_range(1, "the low limit of clamp, ", low->text(index),
                          ", is greater than the high limit, ", high->text(index));
    }
  }
  return std::nullopt;
}

inline verdict check_edges(const std::optional<value>& low, const std::optional<value>& high) {
  for (std::size_t index = 0; low && high && index < std::max(low->size(), high->size()); ++index) {
    if (is_equal(*low, *high, index)) {
      return out_of_range(0, "the edges of smoothstep must differ, but both are ",
                          low->text(index));
    }
  }
  return std::nullopt;
}

inline verdict check_field(const std::optional<value>& offset, const std::optional<value>& count,
                           std::size_t slot) {
  if (!offset || !count || offset->integer(0) + count->integer(0) <= 32) {
    return std::nullopt;
  }
  return out_of_range(slot, "a field of ", count->integer(0), " bits at offset ",
                      offset->integer(0), " does not fit in 32 bits");
}

}  // namespace detail

// `kind` is the scalar type of the first operand.
template <known_operands Known>
verdict check_operands(binary_operator operation, scalar_kind kind, Known known) {
  if (is_shift(operation) && !is_abstract(kind)) {
    return check_range(known(1), 1, 0, width_of(kind) - 1,
                       width_of(kind) == 32 ? "the size of a 32-bit shift" : "the size of a shift");
  }
  return is_division(operation) && is_integer(kind) ? detail::check_divisor(known(1))
                                                    : std::nullopt;
}

// The call must have as many arguments as the function takes.
template <known_operands Known>
verdict check_operands(builtin_function function, scalar_kind kind, Known known) {
  switch (function) {
    case builtin_function::clamp:
      return detail::check_limits(known(1), known(2));
    case builtin_function::smoothstep:
      return detail::check_edges(known(0), known(1));
    case builtin_function::ldexp:
      return check_range(known(1), 1, lowest_integer(scalar_kind::abstract_int),
                         exponent_bias(kind) + 1, "the exponent of ldexp");
    case builtin_function::extract_bits:
      return detail::check_field(known(1), known(2), 1);
    case builtin_function::insert_bits:
      return detail::check_field(known(2), known(3), 2);
    case builtin_function::subgroup_broadcast:
    case builtin_function::subgroup_shuffle:
      return check_range(known(1), 1, 0, 127, "a subgroup invocation id");
    case builtin_function::subgroup_shuffle_down:
    case builtin_function::subgroup_shuffle_up:
      return check_range(known(1), 1, 0, 127, "the delta of a shuffle");
    case builtin_function::subgroup_shuffle_xor:
      return check_range(known(1), 1, 0, 127, "the mask of a shuffle");
    case builtin_function::quad_broadcast:
      return check_range(known(1), 1, 0, 3, "a quad invocation id");
    default:
      return std::nullopt;
  }
}

}  // namespace heddle::numeric
