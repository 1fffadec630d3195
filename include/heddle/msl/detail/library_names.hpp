// The names of `namespace metal` that the output can use. It declares each one that it uses, as in
// `using metal::clamp;`, so the rest of that namespace cannot clash with the names of a shader.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <heddle/core/characters.hpp>
#include <heddle/msl/detail/word_set.hpp>

namespace heddle::msl::detail {

// The first two are namespaces.
inline constexpr word_set library_names(
    "fast precise "
    "uchar ushort uint bool2 bool3 bool4 char4 uchar4 short2 ushort2 ushort4 int2 int3 int4 uint2 "
    "uint3 uint4 half2 half3 half4 float2 float3 float4 half2x2 half2x3 half2x4 half3x2 half3x3 "
    "half3x4 half4x2 half4x3 half4x4 float2x2 float2x3 float2x4 float3x2 float3x3 float3x4 "
    "float4x2 "
    "float4x3 float4x4 packed_int3 packed_uint3 packed_half3 packed_float3 "
    "ulong char2 char3 uchar2 uchar3 short3 short4 ushort3 long2 long3 long4 ulong2 ulong3 ulong4 "
    "packed_char3 packed_uchar3 packed_short3 packed_ushort3 packed_long3 packed_ulong3 "
    "access array atomic_int atomic_uint sampler texture1d texture2d texture2d_array texture2d_ms "
    "texture3d texturecube texturecube_array depth2d depth2d_array depth2d_ms depthcube "
    "depthcube_array bias component gradient2d gradient3d gradientcube level min_lod_clamp "
    "abs absdiff acos acosh addsat all any asin asinh atan atan2 atanh ceil clamp clz copysign cos "
    "cosh cospi cross ctz determinant dfdx dfdy discard_fragment distance distance_squared dot exp "
    "exp10 exp2 extract_bits fabs faceforward fdim floor fma fmax fmax3 fmedian3 fmin fmin3 fmod "
    "fract frexp fwidth hadd ilogb insert_bits isfinite isinf isnan isnormal isordered isunordered "
    "ldexp length length_squared log log10 log2 mad24 madhi madsat max max3 median3 min min3 mix "
    "modf mul24 mulhi nextafter normalize popcount pow powr reflect refract reverse_bits rhadd "
    "rint "
    "rotate round rsqrt saturate select sign signbit sin sincos sinh sinpi smoothstep sqrt step "
    "subsat tan tanh tanpi transpose trunc "
    "unpack_snorm2x16_to_float unpack_snorm4x8_to_float unpack_unorm2x16_to_float "
    "unpack_unorm4x8_to_float "
    "atomic_compare_exchange_weak_explicit atomic_exchange_explicit atomic_fetch_add_explicit "
    "atomic_fetch_and_explicit atomic_fetch_max_explicit atomic_fetch_min_explicit "
    "atomic_fetch_or_explicit atomic_fetch_sub_explicit atomic_fetch_xor_explicit "
    "atomic_load_explicit atomic_store_explicit memory_order_relaxed mem_flags threadgroup_barrier "
    "atomic_thread_fence memory_order_seq_cst thread_scope_device memory_coherence_device "
    "get_sample_position "
    "quad_broadcast quad_shuffle_xor simd_all simd_and simd_any simd_ballot simd_broadcast "
    "simd_broadcast_first simd_is_first simd_is_helper_thread simd_max simd_min simd_or "
    "simd_prefix_exclusive_product simd_prefix_exclusive_sum simd_prefix_inclusive_product "
    "simd_prefix_inclusive_sum simd_product simd_shuffle simd_shuffle_down simd_shuffle_up "
    "simd_shuffle_xor simd_sum simd_vote simd_xor");

constexpr bool is_library_namespace(std::size_t number) {
  return number <= 2;
}

// Some of `library_names`, by their numbers.
class library_uses {
 public:
  constexpr library_uses() = default;

  constexpr explicit library_uses(std::string_view code) { add_names_in(code); }

  // Number 0 stands for no name.
  constexpr void add(std::size_t number) {
    bits_[number / 64] |= std::uint64_t{1} << (number % 64);
  }

  constexpr void add(const library_uses& other) {
    for (std::size_t index = 0; index < bits_.size(); ++index) {
      bits_[index] |= other.bits_[index];
    }
  }

  // Leaves out what follows `.`, `::` or the `$` of a pattern.
  constexpr void add_names_in(std::string_view code) {
    std::size_t first = 0;
    for (std::size_t end = 0; end <= code.size(); ++end) {
      if (end < code.size() && is_ascii_word_character(code[end])) {
        continue;
      }
      const char before = first == 0 ? ' ' : code[first - 1];
      if (end > first + 2 && before != '.' && before != ':') {
        add(library_names.find(code.substr(first, end - first)));
      }
      first = end + 1;
    }
  }

  template <class Function>
  constexpr void for_each(Function function) const {
    for (std::size_t index = 0; index < bits_.size(); ++index) {
      const std::uint64_t no_name = index == 0 ? 1 : 0;
      for (std::uint64_t rest = bits_[index] & ~no_name; rest != 0; rest &= rest - 1) {
        function(index * 64 + static_cast<std::size_t>(std::countr_zero(rest)));
      }
    }
  }

 private:
  std::array<std::uint64_t, word_set::most_words / 64> bits_{};
};

}  // namespace heddle::msl::detail
