// The overloads of the texture functions. One row covers several kinds and dimensions of texture.
#pragma once

#include <cstdint>
#include <initializer_list>

#include <heddle/ast/typing/overload_table.hpp>
#include <heddle/host/type_vocabulary.hpp>

namespace heddle::ast::typing::textures {

template <class Enum>
class enum_set {
 public:
  constexpr enum_set(std::initializer_list<Enum> members) {
    for (const Enum member : members) {
      bits_ |= 1U << static_cast<unsigned>(member);
    }
  }

  constexpr bool contains(Enum member) const {
    return ((bits_ >> static_cast<unsigned>(member)) & 1U) != 0;
  }

 private:
  unsigned bits_ = 0;
};

// A parameter or a result. Its type follows from that of the texture.
enum class role : std::uint8_t {
  nothing,
  texture,
  float_texture,     // Yields f32.
  readable_texture,  // Not a write-only storage texture.
  writable_texture,
  sampler,
  comparison_sampler,
  position,  // Floats, one for each axis: coordinates, or a gradient.
  address,   // Integers, one for each axis.
  layer,     // Only an array of textures has this parameter.
  offset,    // It may be left out, and one-dimensional and cube textures have none.
  channel,   // A constant from 0 to 3.
  integer,   // A level or a sample.
  number,    // An f32: a level, a bias or a depth.
  texel,     // Four channels, or one depth.
  four_texels,
  extent,  // A u32 for each axis of a face.
  count
};

struct overload {
  builtin_function function;
  enum_set<texture_kind> kinds;
  enum_set<texture_dimension> dimensions;
  short_list<role, 7> parameters;
  role result;
};

using enum builtin_function;
using enum role;
using enum texture_dimension;

inline constexpr texture_kind sampled = texture_kind::sampled;
inline constexpr texture_kind multisampled = texture_kind::multisampled;
inline constexpr texture_kind depth = texture_kind::depth;
inline constexpr texture_kind depth_multisampled = texture_kind::depth_multisampled;
inline constexpr texture_kind storage = texture_kind::storage;
inline constexpr texture_kind external = texture_kind::external;

inline constexpr enum_set every{d1, d2, d2_array, d3, cube, cube_array};
inline constexpr enum_set not_1d{d2, d2_array, d3, cube, cube_array};
inline constexpr enum_set not_cubes{d1, d2, d2_array, d3};
inline constexpr enum_set with_faces{d2, d2_array, cube, cube_array};
inline constexpr enum_set arrays{d2_array, cube_array};

// clang-format off
inline constexpr overload table[] = {
  {texture_dimensions, {sampled, multisampled, depth, depth_multisampled, storage, external}, every,
      {texture}, extent},
  {texture_dimensions, {sampled, depth}, every,
      {texture, integer}, extent},
  {texture_gather, {sampled}, with_faces,
      {channel, texture, sampler, position, layer, offset}, four_texels},
  {texture_gather, {depth}, every,
      {texture, sampler, position, layer, offset}, four_texels},
  {texture_gather_compare, {depth}, every,
      {texture, comparison_sampler, position, layer, number, offset}, four_texels},
  {texture_load, {sampled, multisampled, depth, depth_multisampled}, not_cubes,
      {texture, address, layer, integer}, texel},
  {texture_load, {storage, external}, every,
      {readable_texture, address, layer}, texel},
  {texture_num_layers, {sampled, depth, storage}, arrays,
      {texture}, count},
  {texture_num_levels, {sampled, depth}, every,
      {texture}, count},
  {texture_num_samples, {multisampled, depth_multisampled}, every,
      {texture}, count},
  {texture_sample, {sampled, depth}, every,
      {float_texture, sampler, position, layer, offset}, texel},
  {texture_sample_bias, {sampled}, not_1d,
      {float_texture, sampler, position, layer, number, offset}, texel},
  {texture_sample_compare, {depth}, every,
      {texture, comparison_sampler, position, layer, number, offset}, texel},
  {texture_sample_compare_level, {depth}, every,
      {texture, comparison_sampler, position, layer, number, offset}, texel},
  {texture_sample_grad, {sampled}, not_1d,
      {float_texture, sampler, position, layer, position, position, offset}, texel},
  {texture_sample_level, {sampled}, every,
      {float_texture, sampler, position, layer, number, offset}, texel},
  {texture_sample_level, {depth}, every,
      {texture, sampler, position, layer, integer, offset}, texel},
  {texture_sample_base_clamp_to_edge, {sampled, external}, {d2},
      {float_texture, sampler, position}, texel},
  {texture_store, {storage}, every,
      {writable_texture, address, layer, texel}, nothing},
};
// clang-format on

}  // namespace heddle::ast::typing::textures
