// Which subscripts and operators need a guard. The guards and their checkers both ask here.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include <heddle/analysis/value_ranges.hpp>
#include <heddle/core/cursor.hpp>
#include <heddle/host/sizes.hpp>

namespace heddle {

// The operations that WGSL defines for every operand, and that a target may not.
struct arithmetic_guards {
  bool division = true;  // Integer `/` and `%`: by zero, by -1, and `%` of a negative number.
  bool shifts = true;    // By the width or more, or by a negative count.
  bool signed_overflow = true;  // Of `+`, `-`, `*` and `<<`.
  bool float_to_int = true;     // Of a value that the integer type cannot hold.
};

namespace detail {

// In pointer form, the object of a subscript is a pointer.
template <class Host>
type_of<Host> type_indexed_by(Host& host, node_of<Host> access) {
  const type_of<Host> object = host.type_of(host.child(access, 0));
  return host.describe_type(object).family == type_family::pointer ? host.part_type(object, 0)
                                                                   : object;
}

// The number of parts that a subscript chooses from, or 0 if that is not a number. Empty for an
// array that has no end.
template <class Host>
std::optional<std::uint32_t> length_indexed_by(Host& host, node_of<Host> access) {
  const auto length_of = [](const type_facts& object) {
    return object.is_unbounded ? std::nullopt : std::optional(fixed_length(object));
  };
  const type_facts object = host.describe_type(host.type_of(host.child(access, 0)));
  return object.family == type_family::pointer
             ? length_of(host.describe_type(type_indexed_by(host, access)))
             : length_of(object);
}

// `length` is 0 if it is not a number. Then only the first element is sure to be there.
template <class Host>
bool may_be_out_of_range(Host& host, value_ranges<Host>& ranges, const cursor<Host>& at,
                         std::uint32_t length) {
  const interval valid{0, length == 0 ? 0 : std::int64_t{length} - 1};
  if (const std::optional<std::int64_t> value = host.integer_value(at.child(1))) {
    return !valid.contains(*value) && !host.is_constant(at.node());
  }
  return !host.is_constant(at.node()) &&
         (length == 0 || !ranges.is_within(at.child(1), at.function(), valid));
}

constexpr bool is_concrete_integer(scalar_kind scalar) {
  return is_integer(scalar) && !is_abstract(scalar);
}

struct hazards {
  bool divisor = false;
  bool shift_count = false;
  bool overflow = false;

  explicit operator bool() const { return divisor || shift_count || overflow; }
};

// The outermost values of a float type that an integer type can hold.
inline std::pair<double, double> convertible_floats(scalar_kind from, scalar_kind to) {
  const double largest = numeric::largest_real(from);
  return {numeric::truncate_to(-largest, from, to), numeric::truncate_to(largest, from, to)};
}

template <class Host>
class hazard_finder {
 public:
  using node = node_of<Host>;

  hazard_finder(Host& host, value_ranges<Host>& ranges, arithmetic_guards wanted)
      : host_(host), ranges_(ranges), wanted_(wanted) {
    // Without unsigned integers there is nothing to compute a wrapping result in.
    wanted_.signed_overflow = wanted_.signed_overflow && makes_scalar<Host, scalar_kind::u32>;
  }

  // Of a binary operator, a compound assignment or an increment.
  hazards of_operator(const cursor<Host>& at) const {
    const bool is_binary = host_.category(at.node()) == category::binary;
    const scalar_kind scalar = scalar_of(host_, is_binary ? at.node() : at.child(0));
    if (!is_concrete_integer(scalar) || host_.is_constant(at.node())) [[likely]] {
      return {};
    }
    const auto operation = operation_if<binary_operator>(host_, at.node());
    return operation ? of_integers(at, *operation, scalar) : hazards{};
  }

  bool negation_overflows(const cursor<Host>& at) const {
    const scalar_kind scalar = scalar_of(host_, at.node());
    const interval values = values_of(scalar);
    return wanted_.signed_overflow && is_concrete_integer(scalar) && !is_unsigned(scalar) &&
           !host_.is_constant(at.node()) &&
           operation_if<unary_operator>(host_, at.node()) == unary_operator::negate &&
           !ranges_.is_within(at.child(0), at.function(), {values.low + 1, values.high});
  }

  // The integer type that a constructor may have to convert floats to, or none.
  scalar_kind conversion_target(node constructor) const {
    const scalar_kind scalar = scalar_of(host_, constructor);
    return wanted_.float_to_int && is_concrete_integer(scalar) && !host_.is_constant(constructor)
               ? scalar
               : scalar_kind::none;
  }

  bool may_not_convert(node value, scalar_kind to) const {
    const type_facts from = host_.describe_type(host_.type_of(value));
    if (from.family != type_family::numeric || !is_float(from.scalar) || from.columns != 1 ||
        host_.is_constant(value)) {
      return false;
    }
    const auto limits = convertible_floats(from.scalar, to);
    return !is_call_of(host_, value, builtin_function::clamp) ||
           !is_between(host_.child(value, 1), limits) || !is_between(host_.child(value, 2), limits);
  }

 private:
  bool is_between(node bound, std::pair<double, double> limits) const {
    scalar_buffer parts;
    return read_constant(host_, bound, parts) && std::ranges::all_of(parts, [&](double part) {
             return limits.first <= part && part <= limits.second;
           });
  }

  hazards of_integers(const cursor<Host>& at, binary_operator operation, scalar_kind scalar) const {
    const bool is_signed = !is_unsigned(scalar);
    switch (operation) {
      case binary_operator::add:
      case binary_operator::subtract:
      case binary_operator::multiply:
        return {.overflow = is_signed && overflows(at, operation, scalar)};
      case binary_operator::divide:
      case binary_operator::remainder:
        return {.divisor = wanted_.division && !divides_safely(at, operation, is_signed)};
      case binary_operator::shift_left:
        return {.shift_count = shifts_too_far(at, scalar),
                .overflow = is_signed && overflows(at, operation, scalar)};
      case binary_operator::shift_right:
        return {.shift_count = shifts_too_far(at, scalar)};
      default:
        return {};
    }
  }

  bool shifts_too_far(const cursor<Host>& at, scalar_kind scalar) const {
    return wanted_.shifts && !ranges_.is_within(at.child(1), at.function(), shift_counts(scalar));
  }

  bool overflows(const cursor<Host>& at, binary_operator operation, scalar_kind scalar) const {
    if (!wanted_.signed_overflow || scalar == scalar_kind::i64) {
      return wanted_.signed_overflow;
    }
    const interval values = values_of(scalar);
    const node function = at.function();
    const bool is_increment = host_.category(at.node()) == category::increment;
    const interval right = is_increment ? interval{1, 1} : ranges_.of(at.child(1), function);
    if (right == values) {
      return true;
    }
    // C leaves a shift of a negative number undefined, even if the result would fit.
    const interval left = ranges_.of(at.child(0), function);
    return !values.contains(combine(operation, left, right)) ||
           (is_shift(operation) && left.low < 0);
  }

  bool divides_safely(const cursor<Host>& at, binary_operator operation, bool is_signed) const {
    const node function = at.function();
    const bool is_positive = ranges_.is_within(at.child(1), function, {1, interval::beyond});
    if (is_signed && operation == binary_operator::remainder) {
      return is_positive && ranges_.is_within(at.child(0), function, {0, interval::beyond});
    }
    return is_positive || ranges_.is_within(at.child(1), function, {-interval::beyond, -2});
  }

  Host& host_;
  value_ranges<Host>& ranges_;
  arithmetic_guards wanted_;
};

}  // namespace detail

}  // namespace heddle
