// Literals, and the conversions between numeric types that C-like languages make by themselves.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <heddle/ast/import/output.hpp>

namespace heddle::ast::detail::importing {

// Null if there is no such type, as after an error.
inline type_id shaped(scalar_kind scalar, std::size_t rows = 1, std::size_t columns = 1) {
  const bool exists = scalar != scalar_kind::none && rows >= (columns > 1 ? 2U : 1U) && rows <= 4 &&
                      columns >= 1 && columns <= 4;
  return exists ? numeric_type(scalar, rows, columns) : type_id{};
}

// Takes the scalars that it needs from the front. When they run out, the rest is zero. Null if one
// is not finite.
inline constant_id constant_from(module& tree, type_id type, std::span<const double>& scalars) {
  if (scalars.empty() || !tree[type].constructible) {
    return tree.constants.zero(type);
  }
  if (tree[type].is_numeric()) {
    const numeric::value value(shape_of(tree[type]), scalars);
    scalars = scalars.subspan(std::min(value.size(), scalars.size()));
    return value.is_valid() ? add_constant(tree, value) : constant_id{};
  }
  std::vector<constant_id> parts(tree.types.part_count(type));
  for (std::size_t index = 0; index < parts.size(); ++index) {
    parts[index] = constant_from(tree, tree.types.part_type(type, index), scalars);
    if (!parts[index]) {
      return {};
    }
  }
  return tree.constants.composite(type, parts);
}

// WGSL has no literal for an infinity or a NaN, so those are made from their bits.
inline node_id make_literal(output& out, type_id type, std::span<const double> scalars) {
  std::span<const double> rest = scalars;
  if (const constant_id value = constant_from(out.tree, type, rest)) {
    return out.build.constant(value);
  }
  const numeric::shape shape = shape_of(out.tree[type]);
  if (shape.scalar != scalar_kind::f32 || shape.columns != 1) {
    return out.refuse("a constant of this type that is not finite");
  }
  std::vector<double> bits;
  for (const double value : scalars) {
    bits.push_back(std::bit_cast<std::uint32_t>(static_cast<float>(value)));
  }
  const node_id words = make_literal(out, shaped(scalar_kind::u32, shape.rows), bits);
  return out.make(intrinsic{builtin_function::bitcast}, {words}, type);
}

inline node_id make_number(output& out, scalar_kind scalar, double value) {
  return make_literal(out, shaped(scalar), {&value, 1});
}

// The type in which the reference AST computes with values of this one.
constexpr scalar_kind widened(scalar_kind scalar) {
  if (!scalars::narrow_integers.contains(scalar)) {
    return scalar;
  }
  return is_unsigned(scalar) ? scalar_kind::u32 : scalar_kind::i32;
}

// Changes the scalar type and keeps the shape.
inline node_id convert(output& out, node_id id, scalar_kind scalar) {
  const numeric::shape from = out.shape(id);
  if (from.scalar == scalar) {
    return id;
  }
  const type_id target = shaped(scalar, from.rows, from.columns);
  if (!target) {
    return out.refuse("a conversion of a value that is not numeric");
  }
  if (is_float(from.scalar) && scalars::narrow_integers.contains(scalar)) {
    return convert(out, convert(out, id, widened(scalar)), scalar);
  }
  // A number in a formula wraps, where WGSL would refuse one that does not fit.
  return is_abstract(from.scalar) ? make_literal(out, target, known_value(out.tree, id)->scalars())
                                  : out.construct(target, {id});
}

inline node_id widen(output& out, node_id id) {
  return convert(out, id, widened(out.shape(id).scalar));
}

// The numbers in a formula are abstract until they meet a type. This gives one the best of `kinds`.
inline node_id concretise(output& out, node_id id, scalar_set kinds = scalars::concrete) {
  const scalar_kind scalar = out.shape(id).scalar;
  const scalar_set fitting = targets_of(scalar) & kinds & scalars::concrete;
  return fitting.empty() ? id : convert(out, id, fitting.first());
}

// Repeats a scalar, and leaves anything else as it is.
inline node_id repeat(output& out, node_id id, std::size_t rows) {
  const numeric::shape from = out.shape(id);
  return from.is_scalar() && rows > 1 ? out.construct(shaped(from.scalar, rows), {id}) : id;
}

// Of two scalar types, the one that C's promotions give both.
constexpr scalar_kind promoted(scalar_kind left, scalar_kind right) {
  using enum scalar_kind;
  if (left == right) {
    return widened(left);
  }
  for (const scalar_kind wide : {f32, f16, u64, i64, u32, i32, boolean, abstract_float}) {
    if (widened(left) == wide || widened(right) == wide) {
      return wide;
    }
  }
  return left == none ? right : left;
}

}  // namespace heddle::ast::detail::importing
