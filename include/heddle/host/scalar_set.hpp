// Sets of scalar types. Overload resolution intersects what a rule allows with what each operand
// can convert to, and takes the best type that is left.
#pragma once

#include <heddle/core/enum_set.hpp>
#include <heddle/host/type_vocabulary.hpp>

namespace heddle {

// The order of `scalar_kind` is that of WGSL's conversion ranks, for every set that a rule uses, so
// `first()` is the best.
using scalar_set = enum_set<scalar_kind>;

namespace scalars {

inline constexpr scalar_set boolean{scalar_kind::boolean};
inline constexpr scalar_set abstract_int{scalar_kind::abstract_int};
inline constexpr scalar_set abstract_float{scalar_kind::abstract_float};
inline constexpr scalar_set i32{scalar_kind::i32};
inline constexpr scalar_set u32{scalar_kind::u32};
inline constexpr scalar_set f32{scalar_kind::f32};
inline constexpr scalar_set f16{scalar_kind::f16};
inline constexpr scalar_set i64{scalar_kind::i64};
inline constexpr scalar_set u64{scalar_kind::u64};

// These are only stored and converted. No operator takes them.
inline constexpr scalar_set narrow_integers{scalar_kind::i8, scalar_kind::u8, scalar_kind::i16,
                                            scalar_kind::u16};
inline constexpr scalar_set long_integers = i64 | u64;

// The first three have only WGSL's types.
inline constexpr scalar_set concrete_integers = i32 | u32;
inline constexpr scalar_set concrete_floats = f32 | f16;
inline constexpr scalar_set concrete_numbers = concrete_integers | concrete_floats;
inline constexpr scalar_set concrete = concrete_numbers | long_integers | boolean;
inline constexpr scalar_set integers = concrete_integers | long_integers | abstract_int;
inline constexpr scalar_set floats = concrete_floats | abstract_float;
inline constexpr scalar_set signed_numbers = floats | abstract_int | i32 | i64;
inline constexpr scalar_set numbers = integers | floats;
inline constexpr scalar_set any_scalar = numbers | boolean;

}  // namespace scalars

// The types that a scalar becomes without being asked, its own among them.
constexpr scalar_set targets_of(scalar_kind kind) {
  if (kind == scalar_kind::abstract_int) {
    return scalars::numbers;
  }
  return kind == scalar_kind::abstract_float ? scalars::floats : scalar_set(kind);
}

}  // namespace heddle
