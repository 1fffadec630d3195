// The names that mean something else in Metal.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace heddle::msl::detail {

// A hash table of the words of a text, which the compiler builds.
class word_set {
 public:
  consteval explicit word_set(std::string_view text) : text_(text) {
    for (std::size_t first = 0; first < text.size();) {
      const std::size_t end = std::min(text.find(' ', first), text.size());
      std::size_t slot = hash(text.substr(first, end - first));
      while (slots_[slot].size != 0) {
        slot = (slot + 1) % capacity;
      }
      slots_[slot] = {static_cast<std::uint16_t>(first), static_cast<std::uint16_t>(end - first)};
      first = end + 1;
    }
  }

  constexpr bool contains(std::string_view word) const {
    for (std::size_t slot = hash(word); slots_[slot].size != 0; slot = (slot + 1) % capacity) {
      const std::string_view known(text_.data() + slots_[slot].first, slots_[slot].size);
      if (known.size() == word.size() && known[0] == word[0] && known == word) {
        return true;
      }
    }
    return false;
  }

 private:
  static constexpr std::size_t capacity = 2048;

  struct entry {
    std::uint16_t first = 0;
    std::uint16_t size = 0;
  };

  // Three characters and the length tell these words apart well enough.
  static constexpr std::size_t hash(std::string_view word) {
    const auto at = [&](std::size_t index) -> std::size_t {
      return static_cast<unsigned char>(word[index]);
    };
    return (at(0) * 617 + at(word.size() / 2) * 127 + at(word.size() - 1) * 29 + word.size()) %
           capacity;
  }

  std::string_view text_;
  std::array<entry, capacity> slots_{};
};

// Nothing can have these names: keywords, macros, and the types that declarations spell out.
inline constexpr word_set keywords(
    "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t "
    "char32_t class compl concept const consteval constexpr constinit const_cast continue co_await "
    "co_return co_yield decltype default delete do double dynamic_cast else enum explicit export "
    "extern false float for friend goto if inline int long mutable namespace new noexcept not "
    "not_eq nullptr operator or or_eq private protected public register reinterpret_cast requires "
    "restrict return short signed sizeof static static_assert static_cast struct switch template "
    "this thread_local throw true try typedef typeid typename typeof union unsigned using virtual "
    "void volatile wchar_t while xor xor_eq "
    "constant device fragment kernel object_data ray_data thread threadgroup "
    "threadgroup_imageblock vertex visible "
    "half bfloat uchar ushort uint ulong llong ullong quad size_t ptrdiff_t int8_t int16_t int32_t "
    "int64_t uint8_t uint16_t uint32_t uint64_t intptr_t uintptr_t "
    "access array atomic_int atomic_uint sampler texture1d texture2d texture2d_array texture2d_ms "
    "texture3d texturecube texturecube_array depth2d depth2d_array depth2d_ms depthcube "
    "depthcube_array "
    "as_type assert offsetof is_function_constant_defined NULL NAN INFINITY MAXFLOAT MAXHALF "
    "MAXBFLOAT "
    "HUGE_VAL HUGE_VALF HUGE_VALH HUGE_VALBF FP_ILOGB0 FP_ILOGBNAN CHAR_BIT CHAR_MAX CHAR_MIN "
    "SCHAR_MAX SCHAR_MIN UCHAR_MAX SHRT_MAX SHRT_MIN USHRT_MAX INT_MAX INT_MIN UINT_MAX LONG_MAX "
    "LONG_MIN ULONG_MAX LLONG_MAX LLONG_MIN ULLONG_MAX SIZE_MAX");

// Only a member of a struct can have these: what the output refers to, or may.
inline constexpr word_set library_names(
    "main metal wgsl std simd fast precise raytracing "
    "abs absdiff acos acosh addsat all any asin asinh atan atan2 atanh ceil clamp clz "
    "copysign cos cosh cospi cross ctz determinant dfdx dfdy discard_fragment distance "
    "distance_squared divide dot exp exp10 exp2 extract_bits fabs faceforward fdim floor fma fmax "
    "fmax3 fmedian3 fmin fmin3 fmod fract frexp fwidth hadd ilogb insert_bits isfinite isinf isnan "
    "isnormal isordered isunordered ldexp length length_squared log log10 log2 mad24 madhi madsat "
    "max max3 median3 min min3 mix modf mul24 mulhi nextafter normalize popcount pow powr reflect "
    "refract reverse_bits rhadd rint rotate round rsqrt saturate select sign signbit sin sincos "
    "sinh sinpi smoothstep sqrt step subsat tan tanh tanpi transpose trunc "
    "bias component gradient2d gradient3d gradientcube level min_lod_clamp mem_flags "
    "threadgroup_barrier");

// Locals and module variables can hide these, but what is declared beside `using namespace metal`
// would be ambiguous.
inline constexpr word_set namespace_names(
    "address array_ref atomic border_color compare_func conditional conditional_t coord "
    "command_buffer compute_command compute_pipeline_state cull_mode declval depth_clip_mode "
    "depth_stencil_state depth2d_ms_array enable_if enable_if_t false_type filter forward "
    "get_num_samples get_sample_position imageblock imageblock_layout imageblock_slice "
    "initializer_list integral_constant bool_constant interpolant interpolation "
    "intersection_function_table lod_options mag_filter make_signed make_unsigned matrix "
    "max_anisotropy lod_clamp memory_order mesh mesh_grid_properties min_filter mip_filter move "
    "nullptr_t numeric_limits os_log pack packed_vec patch_control_point patch_type primitive_type "
    "r8snorm r8unorm r16snorm r16unorm rg8snorm rg8unorm rg16snorm rg16unorm rg11b10f rgb9e5 "
    "rgb10a2 rgba8snorm rgba8unorm rgba16snorm rgba16unorm srgba8unorm r_address s_address "
    "t_address rasterization_rate_map_data rasterization_rate_map_decoder reduction "
    "remove_const remove_cv remove_reference render_command render_pipeline_state sparse_color "
    "swap tensor texture1d_array texture2d_ms_array texture_buffer thread_scope topology "
    "triangle_fill_mode true_type uniform unpack vec visible_function_table winding");

inline constexpr word_set scalar_names(
    "bool char uchar short ushort int uint long ulong llong ullong half bfloat float double quad");

// The first letter settles nearly every comparison.
template <std::size_t... Size>
constexpr bool starts_with_any(std::string_view name, const char (&... starts)[Size]) {
  return ((name[0] == starts[0] && name.starts_with(std::string_view(starts, Size - 1))) || ...);
}

template <std::size_t... Size>
constexpr bool ends_with_any(std::string_view name, const char (&... ends)[Size]) {
  return (name.ends_with(std::string_view(ends, Size - 1)) || ...);
}

// Such as `float3`, `packed_half4`, `float2x3` and the reserved `uint16`.
constexpr bool is_vector_name(std::string_view name) {
  name.remove_prefix(starts_with_any(name, "packed_") ? 7 : 0);
  const auto is_letter = [](char letter) { return letter >= 'a'; };
  const auto digits =
      static_cast<std::size_t>(std::ranges::find_if_not(name, is_letter) - name.begin());
  if (digits < 3 || digits == name.size()) {
    return false;
  }
  const std::string_view shape = name.substr(digits);
  const bool is_shape = shape == "16" || shape == "8" ||
                        (shape.size() == 1 && shape[0] >= '2' && shape[0] <= '4') ||
                        (shape.size() == 3 && shape[1] == 'x');

  return is_shape && scalar_names.contains(name.substr(0, digits));
}

constexpr bool is_macro_name(std::string_view name) {
  if (starts_with_any(name, "M_")) {
    return ends_with_any(name, "_F", "_H", "_BF", "M_E") ||
           starts_with_any(name, "M_PI", "M_SQRT", "M_LN", "M_LOG", "M_1_", "M_2_");
  }
  if (starts_with_any(name, "FLT_", "HALF_", "DBL_", "BFLOAT_")) {
    return ends_with_any(name, "_DIG", "_EXP", "_RADIX", "_MAX", "_MIN", "_EPSILON");
  }
  return starts_with_any(name, "METAL_", "ATOMIC_");
}

// Whether no declaration can have this name.
constexpr bool is_reserved(std::string_view name) {
  if (name.size() < 2 || name[0] > 'x') {
    return false;
  }
  const auto is_capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
  if (name[0] == '_') {
    return name[1] == '_' || is_capital(name[1]);
  }
  if (keywords.contains(name)) {
    return true;
  }
  return is_capital(name[0]) ? is_macro_name(name)
                             : name[0] <= 'u' && name.back() <= '9' && is_vector_name(name);
}

// Whether the output may name something of Metal's by this name, which is not empty.
constexpr bool is_library_name(std::string_view name) {
  if (!starts_with_any(name, "atomic_", "memory_order", "simd_", "quad_", "unpack_")) {
    return library_names.contains(name);
  }
  // Such as `quad_1`, which is what `quad` is renamed to.
  return name.find_first_not_of("0123456789", name.find('_') + 1) != std::string_view::npos;
}

constexpr bool is_in_metal_namespace(std::string_view name) {
  return namespace_names.contains(name) ||
         starts_with_any(name, "pack_", "simdgroup_", "thread_scope_", "is_same", "is_null_",
                         "is_signed", "is_unsigned", "is_integral", "is_floating_point");
}

}  // namespace heddle::msl::detail
