// Literals, and the conversions between numeric types, which keep a literal a literal.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <heddle/ast/import/output.hpp>

namespace heddle::ast::detail::importing {

// Null after an error has lost the scalar kind.
inline type_id shaped(scalar_kind scalar, std::size_t rows = 1, std::size_t columns = 1) {
  const bool exists = scalar != scalar_kind::none && rows >= (columns > 1 ? 2U : 1U) && rows <= 4 &&
                      columns >= 1 && columns <= 4;
  return exists ? numeric_type(scalar, rows, columns) : type_id{};
}

inline double largest(scalar_kind scalar) {
  return scalar == scalar_kind::f16 ? 65504.0 : 0x1.fffffep127;
}

inline double rounded(double value, scalar_kind scalar) {
  if (scalar != scalar_kind::f16) {
    return scalar == scalar_kind::f32 ? static_cast<float>(value) : value;
  }
  const int last_bit = value == 0 ? 0 : std::max(std::ilogb(value), -14) - 10;
  return std::ldexp(std::nearbyint(std::ldexp(value, -last_bit)), last_bit);
}

inline bool are_finite(std::span<const double> scalars, scalar_kind scalar = scalar_kind::f32) {
  return std::ranges::all_of(scalars,
                             [&](double value) { return std::abs(value) <= largest(scalar); });
}

inline constant_id scalar_constant(module& tree, type_id type, double value) {
  const scalar_kind scalar = tree[type].scalar;
  if (is_float(scalar)) {
    return tree.constants.real(type, rounded(value, scalar));
  }
  if (scalar == scalar_kind::boolean) {
    return tree.constants.boolean(value != 0);
  }
  const auto whole = static_cast<std::int64_t>(std::clamp(value, -0x1p62, 0x1p62));
  const std::int64_t as_signed = static_cast<std::int32_t>(whole);
  const std::int64_t as_unsigned = static_cast<std::uint32_t>(whole);
  const std::int64_t concrete = scalar == scalar_kind::i32 ? as_signed : as_unsigned;
  return tree.constants.integer(type, is_abstract(scalar) ? whole : concrete);
}

// Takes the scalars that it needs from the front. When they run out, the rest is zero.
inline constant_id constant_from(module& tree, type_id type, std::span<const double>& scalars) {
  if (scalars.empty() || !tree[type].constructible) {
    return tree.constants.zero(type);
  }
  if (tree[type].kind == type_kind::scalar) {
    const double value = scalars.front();
    scalars = scalars.subspan(1);
    return scalar_constant(tree, type, value);
  }
  std::vector<constant_id> parts(tree.types.part_count(type));
  for (std::size_t index = 0; index < parts.size(); ++index) {
    parts[index] = constant_from(tree, tree.types.part_type(type, index), scalars);
  }
  return tree.constants.composite(type, parts);
}

// WGSL has no literal for an infinity or a NaN, so those are made from their bits.
inline node_id make_literal(output& out, type_id type, std::span<const double> scalars) {
  const ast::type shape = out.tree[type];
  if (are_finite(scalars, shape.scalar)) {
    return out.build.constant(constant_from(out.tree, type, scalars));
  }
  if (shape.scalar != scalar_kind::f32 || shape.columns != 1) {
    return out.refuse("a constant of this type that is not finite");
  }
  std::vector<double> bits;
  for (const double value : scalars) {
    bits.push_back(std::bit_cast<std::uint32_t>(static_cast<float>(value)));
  }
  const node_id words = make_literal(out, shaped(scalar_kind::u32, shape.rows), bits);
  return out.compute(intrinsic{builtin_function::bitcast}, type, {words});
}

inline node_id make_number(output& out, scalar_kind scalar, double value) {
  return make_literal(out, shaped(scalar), {&value, 1});
}

// The components of a constant scalar or vector. Empty for anything else.
inline std::vector<double> known_components(output& out, node_id id) {
  const constant_id whole = out.tree[id].value;
  const type shape = out.tree.type_of(id);
  std::vector<double> components;
  for (std::size_t row = 0; whole && shape.columns == 1 && row < shape.rows; ++row) {
    const constant_id part =
        shape.rows == 1 ? whole : out.tree.constants.part(out.tree.types, whole, row);
    const constant& value = out.tree[part];
    components.push_back(is_float(shape.scalar) ? value.real()
                                                : static_cast<double>(value.integer()));
  }
  return components;
}

// WGSL rejects some operands, such as a divisor of zero, when they are constants. This makes an
// operand a run-time value unless `is_allowed` holds for each component.
template <class Predicate>
node_id allowed_or_late(output& out, node_id id, Predicate is_allowed) {
  const std::vector<double> components = known_components(out, id);
  const bool stays = out.tree[id].phase == phase::runtime ||
                     (!components.empty() && std::ranges::all_of(components, is_allowed));
  return stays ? id : out.pin(id);
}

// Changes the scalar type and keeps the shape.
inline node_id convert(output& out, node_id id, scalar_kind scalar) {
  const type from = out.tree.type_of(id);
  if (from.scalar == scalar) {
    return id;
  }
  const type_id target = shaped(scalar, from.rows, from.columns);
  if (!target || !from.is_numeric()) {
    return out.refuse("a conversion of a value that is not numeric");
  }
  // A float that becomes an integer saturates, which is left to run time.
  const std::vector<double> components = known_components(out, id);
  const bool saturates = is_float(from.scalar) && !from.is_abstract() && is_integer(scalar);
  if (!components.empty() && !saturates && are_finite(components, scalar)) {
    return make_literal(out, target, components);
  }
  return out.compute(construct{target}, target, {id});
}

// The numbers in a formula are abstract until they meet a type.
inline node_id concretise(output& out, node_id id) {
  const scalar_kind scalar = out.tree.type_of(id).scalar;
  if (!is_abstract(scalar)) {
    return id;
  }
  return convert(out, id, is_float(scalar) ? scalar_kind::f32 : scalar_kind::i32);
}

// Repeats a scalar, and leaves anything else as it is.
inline node_id repeat(output& out, node_id id, std::size_t rows) {
  if (out.tree.type_of(id).kind != type_kind::scalar || rows <= 1) {
    return id;
  }
  const type_id target = shaped(out.tree.type_of(id).scalar, rows);
  if (const constant_id value = out.tree[id].value) {
    return out.build.constant(out.tree.constants.splat(target, value));
  }
  return out.compute(construct{target}, target, {id});
}

// Gives operands one scalar type, by C's promotions, and returns the most rows that one has.
inline std::size_t unify(output& out, std::span<node_id> operands) {
  const auto rank = [](scalar_kind scalar) {
    constexpr int ranks[] = {0, 3, 1, 2, 4, 5, 7, 6};
    return ranks[static_cast<std::size_t>(scalar)];
  };
  scalar_kind common{};
  std::size_t rows = 1;
  for (const node_id id : operands) {
    const type& given = out.tree.type_of(id);
    common = rank(given.scalar) > rank(common) ? given.scalar : common;
    rows = std::max<std::size_t>(rows, given.rows);
  }
  for (node_id& id : operands) {
    id = concretise(out, convert(out, id, common));
  }
  return rows;
}

}  // namespace heddle::ast::detail::importing
