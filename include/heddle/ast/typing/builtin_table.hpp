// The overloads of the built-in functions, but for bitcast and those of textures.
#pragma once

#include <cstdint>

#include <heddle/ast/typing/overload_table.hpp>
#include <heddle/ast/typing/scalar_set.hpp>

namespace heddle::ast::typing::builtins {

enum class form : std::uint8_t {
  fixed,             // A scalar or a vector of `rows` components.
  scalar_or_vector,  // All that have this form or the next have one size.
  vector,
  matrix,
  square_matrix,
  atomic_pointer,
  array_pointer,
  buffer_pointer,
  workgroup_pointer,

  // Only of results.
  nothing,
  transposed,
  result_struct,
  view,
  loaded
};

// A parameter or a result. With no `kinds` of its own, its scalar type is the S of its overload.
struct pattern {
  builtins::form form{};
  std::uint8_t rows = 0;
  scalar_set kinds{};
  bool is_constant = false;
};

inline constexpr pattern s{form::fixed, 1};
inline constexpr pattern t{form::scalar_or_vector};
inline constexpr pattern v{form::vector};
inline constexpr pattern vec2{form::fixed, 2};
inline constexpr pattern vec3{form::fixed, 3};
inline constexpr pattern vec4{form::fixed, 4};
inline constexpr pattern matrix{form::matrix};
inline constexpr pattern square_matrix{form::square_matrix};
inline constexpr pattern a_bool{form::fixed, 1, scalars::boolean};
inline constexpr pattern a_u32{form::fixed, 1, scalars::u32};
inline constexpr pattern an_integer{form::fixed, 1, scalars::concrete_integers};
inline constexpr pattern a_constant{form::fixed, 1, scalars::concrete_integers, true};
inline constexpr pattern bools{form::vector, 0, scalars::boolean};
inline constexpr pattern i32s{form::scalar_or_vector, 0, scalars::i32};
inline constexpr pattern abstract_ints{form::scalar_or_vector, 0, scalars::abstract_int};
inline constexpr pattern atomic_pointer{form::atomic_pointer};
inline constexpr pattern array_pointer{form::array_pointer};
inline constexpr pattern buffer_pointer{form::buffer_pointer};
inline constexpr pattern workgroup_pointer{form::workgroup_pointer};
inline constexpr pattern nothing{form::nothing};
inline constexpr pattern transposed{form::transposed};
inline constexpr pattern result_struct{form::result_struct};
inline constexpr pattern view{form::view};
inline constexpr pattern loaded{form::loaded};

struct overload {
  builtin_function function;
  scalar_set kinds;  // What S may be. A row that does not use S names any one type.
  short_list<pattern, 4> parameters;
  pattern result;
};

using enum builtin_function;
using scalars::abstract_float;
using scalars::boolean;
using scalars::concrete_floats;
using scalars::concrete_integers;
using scalars::concrete_numbers;
using scalars::f32;
using scalars::floats;
using scalars::i32;
using scalars::numbers;
using scalars::signed_numbers;
using scalars::u32;

// `s` is the scalar S, `v` a vector of it, and `t` either. The first row that fits is the best.
inline constexpr overload table[] = {
    // Logic.
    {all, boolean, {t}, s},
    {any, boolean, {t}, s},
    {select, scalars::any, {t, t, a_bool}, t},
    {select, scalars::any, {v, v, bools}, v},

    // Floats, component by component.
    {acos, floats, {t}, t},
    {acosh, floats, {t}, t},
    {asin, floats, {t}, t},
    {asinh, floats, {t}, t},
    {atan, floats, {t}, t},
    {atanh, floats, {t}, t},
    {ceil, floats, {t}, t},
    {cos, floats, {t}, t},
    {cosh, floats, {t}, t},
    {degrees, floats, {t}, t},
    {exp, floats, {t}, t},
    {exp2, floats, {t}, t},
    {floor, floats, {t}, t},
    {fract, floats, {t}, t},
    {inverse_sqrt, floats, {t}, t},
    {log, floats, {t}, t},
    {log2, floats, {t}, t},
    {radians, floats, {t}, t},
    {round, floats, {t}, t},
    {saturate, floats, {t}, t},
    {sin, floats, {t}, t},
    {sinh, floats, {t}, t},
    {sqrt, floats, {t}, t},
    {tan, floats, {t}, t},
    {tanh, floats, {t}, t},
    {trunc, floats, {t}, t},
    {atan2, floats, {t, t}, t},
    {pow, floats, {t, t}, t},
    {step, floats, {t, t}, t},
    {fma, floats, {t, t, t}, t},
    {smoothstep, floats, {t, t, t}, t},
    {mix, floats, {t, t, t}, t},
    {mix, floats, {v, v, s}, v},
    {frexp, floats, {t}, result_struct},
    {modf, floats, {t}, result_struct},
    {ldexp, abstract_float, {t, abstract_ints}, t},
    {ldexp, concrete_floats, {t, i32s}, t},
    {quantize_to_f16, f32, {t}, t},

    // Any numbers.
    {abs, numbers, {t}, t},
    {sign, signed_numbers, {t}, t},
    {max, numbers, {t, t}, t},
    {min, numbers, {t, t}, t},
    {clamp, numbers, {t, t, t}, t},

    // Geometry.
    {cross, floats, {vec3, vec3}, vec3},
    {determinant, floats, {square_matrix}, s},
    {distance, floats, {t, t}, s},
    {dot, numbers, {v, v}, s},
    {face_forward, floats, {v, v, v}, v},
    {length, floats, {t}, s},
    {normalize, floats, {v}, v},
    {reflect, floats, {v, v}, v},
    {refract, floats, {v, v, s}, v},
    {transpose, floats, {matrix}, transposed},

    // Bits.
    {count_leading_zeros, concrete_integers, {t}, t},
    {count_one_bits, concrete_integers, {t}, t},
    {count_trailing_zeros, concrete_integers, {t}, t},
    {first_leading_bit, concrete_integers, {t}, t},
    {first_trailing_bit, concrete_integers, {t}, t},
    {reverse_bits, concrete_integers, {t}, t},
    {extract_bits, concrete_integers, {t, a_u32, a_u32}, t},
    {insert_bits, concrete_integers, {t, t, a_u32, a_u32}, t},
    {dot4_i8_packed, i32, {a_u32, a_u32}, s},
    {dot4_u8_packed, u32, {a_u32, a_u32}, s},

    // Packing.
    {pack4x8snorm, f32, {vec4}, a_u32},
    {pack4x8unorm, f32, {vec4}, a_u32},
    {pack4x_i8, i32, {vec4}, a_u32},
    {pack4x_i8_clamp, i32, {vec4}, a_u32},
    {pack4x_u8, u32, {vec4}, a_u32},
    {pack4x_u8_clamp, u32, {vec4}, a_u32},
    {pack2x16snorm, f32, {vec2}, a_u32},
    {pack2x16unorm, f32, {vec2}, a_u32},
    {pack2x16float, f32, {vec2}, a_u32},
    {unpack4x8snorm, f32, {a_u32}, vec4},
    {unpack4x8unorm, f32, {a_u32}, vec4},
    {unpack4x_i8, i32, {a_u32}, vec4},
    {unpack4x_u8, u32, {a_u32}, vec4},
    {unpack2x16snorm, f32, {a_u32}, vec2},
    {unpack2x16unorm, f32, {a_u32}, vec2},
    {unpack2x16float, f32, {a_u32}, vec2},

    // Buffers.
    {array_length, u32, {array_pointer}, s},
    {buffer_length, u32, {buffer_pointer}, s},
    {buffer_view, u32, {buffer_pointer, an_integer}, view},
    {buffer_array_view, u32, {buffer_pointer, an_integer, an_integer}, view},

    // Derivatives.
    {dpdx, f32, {t}, t},
    {dpdx_coarse, f32, {t}, t},
    {dpdx_fine, f32, {t}, t},
    {dpdy, f32, {t}, t},
    {dpdy_coarse, f32, {t}, t},
    {dpdy_fine, f32, {t}, t},
    {fwidth, f32, {t}, t},
    {fwidth_coarse, f32, {t}, t},
    {fwidth_fine, f32, {t}, t},

    // Atomics.
    {atomic_load, concrete_integers, {atomic_pointer}, s},
    {atomic_store, concrete_integers, {atomic_pointer, s}, nothing},
    {atomic_add, concrete_integers, {atomic_pointer, s}, s},
    {atomic_sub, concrete_integers, {atomic_pointer, s}, s},
    {atomic_max, concrete_integers, {atomic_pointer, s}, s},
    {atomic_min, concrete_integers, {atomic_pointer, s}, s},
    {atomic_and, concrete_integers, {atomic_pointer, s}, s},
    {atomic_or, concrete_integers, {atomic_pointer, s}, s},
    {atomic_xor, concrete_integers, {atomic_pointer, s}, s},
    {atomic_exchange, concrete_integers, {atomic_pointer, s}, s},
    {atomic_compare_exchange_weak, concrete_integers, {atomic_pointer, s, s}, result_struct},

    // Barriers.
    {storage_barrier, u32, {}, nothing},
    {texture_barrier, u32, {}, nothing},
    {workgroup_barrier, u32, {}, nothing},
    {workgroup_uniform_load, u32, {workgroup_pointer}, loaded},

    // Subgroups and quads.
    {subgroup_elect, boolean, {}, s},
    {subgroup_all, boolean, {s}, s},
    {subgroup_any, boolean, {s}, s},
    {subgroup_ballot, u32, {a_bool}, vec4},
    {subgroup_and, concrete_integers, {t}, t},
    {subgroup_or, concrete_integers, {t}, t},
    {subgroup_xor, concrete_integers, {t}, t},
    {subgroup_add, concrete_numbers, {t}, t},
    {subgroup_exclusive_add, concrete_numbers, {t}, t},
    {subgroup_inclusive_add, concrete_numbers, {t}, t},
    {subgroup_mul, concrete_numbers, {t}, t},
    {subgroup_exclusive_mul, concrete_numbers, {t}, t},
    {subgroup_inclusive_mul, concrete_numbers, {t}, t},
    {subgroup_max, concrete_numbers, {t}, t},
    {subgroup_min, concrete_numbers, {t}, t},
    {subgroup_broadcast_first, concrete_numbers, {t}, t},
    {quad_swap_diagonal, concrete_numbers, {t}, t},
    {quad_swap_x, concrete_numbers, {t}, t},
    {quad_swap_y, concrete_numbers, {t}, t},
    {subgroup_broadcast, concrete_numbers, {t, a_constant}, t},
    {quad_broadcast, concrete_numbers, {t, a_constant}, t},
    {subgroup_shuffle, concrete_numbers, {t, an_integer}, t},
    {subgroup_shuffle_down, concrete_numbers, {t, a_u32}, t},
    {subgroup_shuffle_up, concrete_numbers, {t, a_u32}, t},
    {subgroup_shuffle_xor, concrete_numbers, {t, a_u32}, t},
};

}  // namespace heddle::ast::typing::builtins
