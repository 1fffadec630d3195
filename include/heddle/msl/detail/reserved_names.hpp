// The names that mean something else in Metal.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include <heddle/msl/detail/library_names.hpp>

namespace heddle::msl::detail {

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

// Only a member of a struct can have these, or one of `library_names`.
inline constexpr word_set outermost_names("main metal wgsl std simd vec");

inline constexpr word_set scalar_names(
    "bool char uchar short ushort int uint long ulong llong ullong half bfloat float double quad");

// The first letter decides nearly every comparison.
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
  return is_capital(name[0])
             ? is_macro_name(name)
             : name.back() <= '9' && (is_vector_name(name) || starts_with_any(name, "wgsl_array_"));
}

// Whether the output may name something of Metal's by this name, which is not empty.
constexpr bool is_library_name(std::string_view name) {
  return library_names.contains(name) || outermost_names.contains(name);
}

}  // namespace heddle::msl::detail
