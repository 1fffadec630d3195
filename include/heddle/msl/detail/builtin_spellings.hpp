// How Metal writes WGSL's built-in functions, where that does not depend on the operands.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <heddle/host/builtin_function.hpp>
#include <heddle/msl/detail/library_names.hpp>
#include <heddle/msl/detail/operation_adapter.hpp>

namespace heddle::msl::detail {

struct builtin_spelling {
  builtin_function function{};
  // A function of Metal's that takes the same arguments, or else a pattern.
  std::string_view text{};
  helper calls{};
  std::uint16_t library_number = 0;  // Of the function, in `library_names`.
};

inline constexpr auto builtin_spellings = [] {
  using enum builtin_function;
  constexpr builtin_spelling exceptions[] = {
      {bitcast, "as_type<$T>($0)"},
      {count_leading_zeros, "clz"},
      {count_one_bits, "popcount"},
      {count_trailing_zeros, "ctz"},
      {degrees, "wgsl::degrees($0)", helper::degrees},
      {dot4_u8_packed, "wgsl::dot_uint8($0, $1)", helper::dot_uint8},
      {dot4_i8_packed, "wgsl::dot_int8($0, $1)", helper::dot_int8},
      {extract_bits, "wgsl::extract_bits($0, $1, $2)", helper::extract_bits},
      {face_forward, "faceforward"},
      {first_leading_bit, "wgsl::first_leading_bit($0)", helper::first_leading_bit},
      {first_trailing_bit, "wgsl::first_trailing_bit($0)", helper::first_trailing_bit},
      {frexp, "wgsl::frexp<$T>($0)", helper::frexp},
      {insert_bits, "wgsl::insert_bits($0, $1, $2, $3)", helper::insert_bits},
      {inverse_sqrt, "rsqrt"},
      {modf, "wgsl::modf<$T>($0)", helper::modf},
      {quantize_to_f16, "$T($0)"},
      {radians, "wgsl::radians($0)", helper::radians},
      {reverse_bits, "reverse_bits"},
      {round, "rint"},
      {smoothstep, "wgsl::smoothstep($0, $1, $2)", helper::smoothstep},
      {tanh, "wgsl::tanh($0)", helper::tanh},
      {pack4x8snorm, "wgsl::pack_snorm8($0)", helper::pack_snorm8},
      {pack4x8unorm, "wgsl::pack_unorm8($0)", helper::pack_unorm8},
      {pack4x_i8, "as_type<uint>(char4($0))"},
      {pack4x_u8, "as_type<uint>(uchar4($0))"},
      {pack4x_i8_clamp, "as_type<uint>(char4(clamp($0, int4(-128), int4(127))))"},
      {pack4x_u8_clamp, "as_type<uint>(uchar4(min($0, uint4(255u))))"},
      {pack2x16snorm, "wgsl::pack_snorm16($0)", helper::pack_snorm16},
      {pack2x16unorm, "wgsl::pack_unorm16($0)", helper::pack_unorm16},
      {pack2x16float, "as_type<uint>(half2($0))"},
      {unpack4x8snorm, "unpack_snorm4x8_to_float"},
      {unpack4x8unorm, "unpack_unorm4x8_to_float"},
      {unpack4x_i8, "int4(as_type<char4>($0))"},
      {unpack4x_u8, "uint4(as_type<uchar4>($0))"},
      {unpack2x16snorm, "unpack_snorm2x16_to_float"},
      {unpack2x16unorm, "unpack_unorm2x16_to_float"},
      {unpack2x16float, "float2(as_type<half2>($0))"},
      {buffer_at, "reinterpret_cast<$T>($0)"},
      {dpdx, "dfdx"},
      {dpdx_coarse, "dfdx"},
      {dpdx_fine, "dfdx"},
      {dpdy, "dfdy"},
      {dpdy_coarse, "dfdy"},
      {dpdy_fine, "dfdy"},
      {fwidth, "fwidth"},
      {fwidth_coarse, "fwidth"},
      {fwidth_fine, "wgsl::fwidth_fine($0)", helper::fwidth_fine},
      {texture_sample_base_clamp_to_edge, "wgsl::sample_clamped($0, $1, $2)",
       helper::sample_clamped},
      {texture_num_layers, "$0.get_array_size()"},
      {texture_num_levels, "$0.get_num_mip_levels()"},
      {texture_num_samples, "$0.get_num_samples()"},
      {atomic_load, "atomic_load_explicit($0, memory_order_relaxed)"},
      {atomic_store, "atomic_store_explicit($0, $1, memory_order_relaxed)"},
      {atomic_add, "atomic_fetch_add_explicit($0, $1, memory_order_relaxed)"},
      {atomic_sub, "atomic_fetch_sub_explicit($0, $1, memory_order_relaxed)"},
      {atomic_max, "atomic_fetch_max_explicit($0, $1, memory_order_relaxed)"},
      {atomic_min, "atomic_fetch_min_explicit($0, $1, memory_order_relaxed)"},
      {atomic_and, "atomic_fetch_and_explicit($0, $1, memory_order_relaxed)"},
      {atomic_or, "atomic_fetch_or_explicit($0, $1, memory_order_relaxed)"},
      {atomic_xor, "atomic_fetch_xor_explicit($0, $1, memory_order_relaxed)"},
      {atomic_exchange, "atomic_exchange_explicit($0, $1, memory_order_relaxed)"},
      {atomic_compare_exchange_weak, "wgsl::compare_exchange<$T>($0, $1, $2)",
       helper::compare_exchange},
      {storage_barrier, "threadgroup_barrier(mem_flags::mem_device)"},
      {texture_barrier, "threadgroup_barrier(mem_flags::mem_texture)"},
      {workgroup_barrier, "threadgroup_barrier(mem_flags::mem_threadgroup)"},
      {memory_fence, "wgsl::memory_fence()", helper::memory_fence},
      {is_helper_invocation, "simd_is_helper_thread"},
      {sample_position, "get_sample_position"},
      {texture_query_level,
       "float4($0.calculate_clamped_lod($1, $2), $0.calculate_unclamped_lod($1, $2), 0.0f, 0.0f)"},
      {workgroup_uniform_load, "wgsl::uniform_load<$T>($0)", helper::uniform_load},
      {subgroup_add, "simd_sum"},
      {subgroup_exclusive_add, "simd_prefix_exclusive_sum"},
      {subgroup_inclusive_add, "simd_prefix_inclusive_sum"},
      {subgroup_all, "simd_all"},
      {subgroup_and, "simd_and"},
      {subgroup_any, "simd_any"},
      {subgroup_broadcast, "simd_broadcast($0, ushort($1))"},
      {subgroup_broadcast_first, "simd_broadcast_first"},
      {subgroup_elect, "simd_is_first"},
      {subgroup_max, "simd_max"},
      {subgroup_min, "simd_min"},
      {subgroup_mul, "simd_product"},
      {subgroup_exclusive_mul, "simd_prefix_exclusive_product"},
      {subgroup_inclusive_mul, "simd_prefix_inclusive_product"},
      {subgroup_or, "simd_or"},
      {subgroup_shuffle, "simd_shuffle($0, ushort($1))"},
      {subgroup_shuffle_down, "simd_shuffle_down($0, ushort($1))"},
      {subgroup_shuffle_up, "simd_shuffle_up($0, ushort($1))"},
      {subgroup_shuffle_xor, "simd_shuffle_xor($0, ushort($1))"},
      {subgroup_xor, "simd_xor"},
      {quad_broadcast, "quad_broadcast($0, ushort($1))"},
      {quad_swap_diagonal, "quad_shuffle_xor($0, ushort(3))"},
      {quad_swap_x, "quad_shuffle_xor($0, ushort(1))"},
      {quad_swap_y, "quad_shuffle_xor($0, ushort(2))"},
  };
  std::array<builtin_spelling, enum_names<builtin_function>.size()> by_function{};
  for (std::size_t index = 0; index < static_cast<std::size_t>(array_length); ++index) {
    by_function[index].text = enum_names<builtin_function>[index];
  }
  for (const builtin_spelling& entry : exceptions) {
    by_function[static_cast<std::size_t>(entry.function)] = entry;
  }
  for (builtin_spelling& entry : by_function) {
    entry.library_number =
        static_cast<std::uint16_t>(entry.text.empty() ? 0 : library_names.find(entry.text));
  }
  return by_function;
}();

// The text is empty for most functions of buffers and of textures, and ballots.
constexpr const builtin_spelling& spelling_of(builtin_function function) {
  return builtin_spellings[static_cast<std::size_t>(function)];
}

constexpr bool is_pattern(std::string_view spelling) {
  return spelling.ends_with(')');
}

// Whether the emitter can print a call of this function as it is.
constexpr bool is_metal_function(builtin_function function) {
  return spelling_of(function).library_number != 0;
}

}  // namespace heddle::msl::detail
