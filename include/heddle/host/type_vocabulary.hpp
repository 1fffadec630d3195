// The words in which shader types are described. Spellings are WGSL's.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <heddle/core/enum_names.hpp>
#include <heddle/core/enum_set.hpp>

namespace heddle {

enum class scalar_kind : std::uint8_t {
  none,
  boolean,
  abstract_int,
  abstract_float,
  i32,
  u32,
  f32,
  f16,
  // WGSL lacks the rest.
  i8,
  u8,
  i16,
  u16,
  i64,
  u64
};

constexpr auto names_of(scalar_kind /*tag*/) {
  return spellings({"", "bool", "abstract-int", "abstract-float", "i32", "u32", "f32", "f16", "i8",
                    "u8", "i16", "u16", "i64", "u64"});
}

constexpr bool is_in_wgsl(scalar_kind kind) {
  return kind < scalar_kind::i8;
}

constexpr bool is_abstract(scalar_kind kind) {
  return kind == scalar_kind::abstract_int || kind == scalar_kind::abstract_float;
}

constexpr bool is_unsigned(scalar_kind kind) {
  using enum scalar_kind;
  constexpr enum_set<scalar_kind> kinds{u8, u16, u32, u64};
  return kinds.contains(kind);
}

constexpr bool is_integer(scalar_kind kind) {
  using enum scalar_kind;
  constexpr enum_set<scalar_kind> kinds{abstract_int, i8, u8, i16, u16, i32, u32, i64, u64};
  return kinds.contains(kind);
}

constexpr bool is_float(scalar_kind kind) {
  using enum scalar_kind;
  constexpr enum_set<scalar_kind> kinds{abstract_float, f32, f16};
  return kinds.contains(kind);
}

namespace detail {

inline constexpr std::array<std::uint8_t, enum_names<scalar_kind>.size()> scalar_widths{
    0, 32, 64, 64, 32, 32, 32, 16, 8, 8, 16, 16, 64, 64};

}  // namespace detail

// In bits. A boolean takes a word in memory.
constexpr unsigned width_of(scalar_kind kind) {
  return detail::scalar_widths[static_cast<std::size_t>(kind)];
}

// The unsigned type that is as wide as a concrete integer type.
constexpr scalar_kind unsigned_of(scalar_kind kind) {
  return is_unsigned(kind) ? kind : static_cast<scalar_kind>(static_cast<unsigned>(kind) + 1);
}

enum class address_space : std::uint8_t {
  none,
  function,
  private_,
  workgroup,
  uniform,
  storage,
  immediate,
  handle
};

constexpr auto names_of(address_space /*tag*/) {
  return spellings(
      {"", "function", "private", "workgroup", "uniform", "storage", "immediate", "handle"});
}

enum class access_mode : std::uint8_t { none, read, write, read_write };

constexpr auto names_of(access_mode /*tag*/) {
  return spellings({"", "read", "write", "read_write"});
}

enum class texture_kind : std::uint8_t {
  none,
  sampled,
  multisampled,
  depth,
  depth_multisampled,
  storage,
  external
};

constexpr auto names_of(texture_kind /*tag*/) {
  return spellings(
      {"", "sampled", "multisampled", "depth", "depth_multisampled", "storage", "external"});
}

enum class texture_dimension : std::uint8_t { none, d1, d2, d2_array, d3, cube, cube_array };

constexpr auto names_of(texture_dimension /*tag*/) {
  return spellings({"", "1d", "2d", "2d_array", "3d", "cube", "cube_array"});
}

enum class texel_format : std::uint8_t {
  none,
  rgba8unorm,
  rgba8snorm,
  rgba8uint,
  rgba8sint,
  rgba16unorm,
  rgba16snorm,
  rgba16uint,
  rgba16sint,
  rgba16float,
  rg8unorm,
  rg8snorm,
  rg8uint,
  rg8sint,
  rg16unorm,
  rg16snorm,
  rg16uint,
  rg16sint,
  rg16float,
  r32uint,
  r32sint,
  r32float,
  rg32uint,
  rg32sint,
  rg32float,
  rgba32uint,
  rgba32sint,
  rgba32float,
  bgra8unorm,
  r8unorm,
  r8snorm,
  r8uint,
  r8sint,
  r16unorm,
  r16snorm,
  r16uint,
  r16sint,
  r16float,
  rgb10a2unorm,
  rgb10a2uint,
  rg11b10ufloat
};

constexpr auto names_of(texel_format /*tag*/) {
  return spellings({"",
                    "rgba8unorm",
                    "rgba8snorm",
                    "rgba8uint",
                    "rgba8sint",
                    "rgba16unorm",
                    "rgba16snorm",
                    "rgba16uint",
                    "rgba16sint",
                    "rgba16float",
                    "rg8unorm",
                    "rg8snorm",
                    "rg8uint",
                    "rg8sint",
                    "rg16unorm",
                    "rg16snorm",
                    "rg16uint",
                    "rg16sint",
                    "rg16float",
                    "r32uint",
                    "r32sint",
                    "r32float",
                    "rg32uint",
                    "rg32sint",
                    "rg32float",
                    "rgba32uint",
                    "rgba32sint",
                    "rgba32float",
                    "bgra8unorm",
                    "r8unorm",
                    "r8snorm",
                    "r8uint",
                    "r8sint",
                    "r16unorm",
                    "r16snorm",
                    "r16uint",
                    "r16sint",
                    "r16float",
                    "rgb10a2unorm",
                    "rgb10a2uint",
                    "rg11b10ufloat"});
}

// The scalar type in which a shader sees the channels of a format.
constexpr scalar_kind channel_type(texel_format format) {
  if (name_of(format).ends_with("uint")) {
    return scalar_kind::u32;
  }
  return name_of(format).ends_with("sint") ? scalar_kind::i32 : scalar_kind::f32;
}

}  // namespace heddle
