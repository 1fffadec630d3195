// Folding in the words of the Types tier: what `describe_type`, `constant_value` and
// `describe_operation` answer goes in, and `constant_scalars` come out of `value::scalars`.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>

#include <heddle/host/types.hpp>
#include <heddle/numeric/fold.hpp>

namespace heddle::numeric {

// It does not exist unless the type is numeric.
inline shape shape_of(const type_facts& type) {
  return type.family == type_family::numeric ? shape{type.scalar, type.rows, type.columns}
                                             : shape{};
}

inline value value_of(const type_facts& type, std::span<const double> scalars) {
  return {shape_of(type), scalars};
}

namespace detail {

// One scalar goes on the diagonal, and one matrix goes in the corner of the identity.
inline value padded_matrix(shape wanted, const value& given) {
  value result(wanted);
  for (std::size_t column = 0; column < wanted.columns; ++column) {
    for (std::size_t row = 0; row < wanted.rows; ++row) {
      const bool is_given =
          given.rows() == 1 ? row == column : row < given.rows() && column < given.columns();
      result.push(is_given ? given.at(column, row)
                           : real{row == column ? 1.0 : 0.0, wanted.scalar});
    }
  }
  return result;
}

inline folded fold_swizzle(const operations::swizzle& lanes, const value& vector) {
  value result(shape{vector.kind(), lanes.count});
  for (std::size_t lane = 0; lane < lanes.count; ++lane) {
    const folded chosen = part(vector, lanes.components[lane]);
    if (!chosen) {
      return chosen;
    }
    result.push_bits(chosen->bits(0));
  }
  return result;
}

// `==` and `!=` on whole values give one boolean.
inline folded fold_infix(binary_operator operation, const value& left, const value& right,
                         shape type, rules mode) {
  const folded each = fold(operation, left, right, mode);
  const bool equal = operation == binary_operator::equal;
  if (!each || !type.is_scalar() || (!equal && operation != binary_operator::not_equal)) {
    return each;
  }
  return value(scalar_kind::boolean, has_component(*each, !equal) != equal ? 1 : 0);
}

inline folded fold_operation(const operation& what, std::span<const value> operands, shape type,
                             rules mode) {
  using boost::variant2::get_if;
  if (const auto* function = get_if<builtin_function>(&what)) {
    const bool casts = *function == builtin_function::bitcast && operands.size() == 1;
    return casts ? bitcast(operands[0], type) : fold(*function, operands, mode);
  }
  if (const auto* infix = get_if<binary_operator>(&what);
      infix != nullptr && operands.size() == 2) {
    return fold_infix(*infix, operands[0], operands[1], type, mode);
  }
  if (operands.size() != 1) {
    return fault::undefined;
  }
  if (const auto* lanes = get_if<operations::swizzle>(&what)) {
    return fold_swizzle(*lanes, operands[0]);
  }
  const auto* prefix = get_if<unary_operator>(&what);
  return prefix != nullptr ? fold(*prefix, operands[0]) : fault::undefined;
}

}  // namespace detail

// By the rules of a `construct` node; see host/types.hpp.
inline folded construct(shape wanted, std::span<const value> arguments) {
  if (!wanted.exists() || (wanted.is_matrix() && !is_float(wanted.scalar))) {
    return fault::undefined;
  }
  value result(wanted);
  std::size_t missing = arguments.empty() ? 0 : wanted.size();
  for (const value& argument : arguments) {
    const folded given = convert(argument, wanted.scalar);
    if (!given) {
      return given;
    }
    const bool fills = arguments.size() == 1 && given->shape().is_scalar();
    if (wanted.is_matrix() && (fills || (arguments.size() == 1 && given->shape().is_matrix()))) {
      return detail::padded_matrix(wanted, *given);
    }
    const std::size_t taken = fills ? missing : std::min(missing, given->size());
    for (std::size_t index = 0; index < taken; ++index) {
      result.push_bits(given->bits(index));
    }
    missing -= taken;
  }
  return missing == 0 ? folded(result) : fault::undefined;
}

// The value of a node of type `type`, converted to that. A formula does not fold.
inline folded fold(const operation& what, std::span<const value> operands, shape type,
                   rules mode = rules::constant) {
  const folded result = detail::fold_operation(what, operands, type, mode);
  if (!result) {
    return result;
  }
  return has_same_size(result->shape(), type) ? convert(*result, type.scalar) : fault::undefined;
}

}  // namespace heddle::numeric
