// The words in which the table of built-in functions gives their overloads.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include <heddle/host/scalar_set.hpp>

namespace heddle::builtins {

template <class Value, std::size_t Capacity>
class short_list {
 public:
  constexpr short_list() = default;
  constexpr short_list(std::initializer_list<Value> values) {
    for (const Value& value : values) {
      push_back(value);
    }
  }

  constexpr void push_back(Value value) { values_[size_++] = value; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr std::size_t size() const { return size_; }
  constexpr const Value& operator[](std::size_t index) const { return values_[index]; }
  constexpr const Value* begin() const { return values_.data(); }
  constexpr const Value* end() const { return values_.data() + size_; }

 private:
  std::array<Value, Capacity> values_{};
  std::uint8_t size_ = 0;
};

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
  given_pointer,  // The type between the brackets of the call.
  loaded
};

constexpr bool is_pointer(form kind) {
  return kind == form::atomic_pointer || kind == form::array_pointer ||
         kind == form::buffer_pointer || kind == form::workgroup_pointer;
}

// Whether its size is the one that the vectors of a call share.
constexpr bool has_shared_size(form kind) {
  return kind == form::scalar_or_vector || kind == form::vector;
}

// A parameter or a result. With no `kinds` of its own, its scalar type is the S of its overload.
struct pattern {
  builtins::form form{};
  std::uint8_t rows = 0;
  scalar_set kinds{};
  bool is_constant = false;
};

struct overload {
  scalar_set kinds{};  // What S may be. An overload that does not use S names any one type.
  short_list<pattern, 4> parameters{};
  pattern result{};
};

namespace patterns {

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
inline constexpr pattern given_pointer{form::given_pointer};
inline constexpr pattern loaded{form::loaded};

}  // namespace patterns

namespace textures {

// A parameter or a result. Its type follows from that of the texture.
enum class role : std::uint8_t {
  no_result,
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

// One overload covers several kinds and dimensions of texture.
struct overload {
  enum_set<texture_kind> kinds{};
  enum_set<texture_dimension> dimensions{};
  short_list<role, 8> parameters{};
  role result{};
};

namespace sets {

using enum texture_dimension;

inline constexpr texture_kind sampled = texture_kind::sampled;
inline constexpr texture_kind multisampled = texture_kind::multisampled;
inline constexpr texture_kind depth = texture_kind::depth;
inline constexpr texture_kind depth_multisampled = texture_kind::depth_multisampled;
inline constexpr texture_kind storage_kind = texture_kind::storage;
inline constexpr texture_kind external = texture_kind::external;

inline constexpr enum_set<texture_kind> any_kind{
    sampled, multisampled, depth, depth_multisampled, storage_kind, external};
inline constexpr enum_set<texture_dimension> every{d1, d2, d2_array, d3, cube, cube_array};
inline constexpr enum_set<texture_dimension> not_1d{d2, d2_array, d3, cube, cube_array};
inline constexpr enum_set<texture_dimension> not_cubes{d1, d2, d2_array, d3};
inline constexpr enum_set<texture_dimension> with_faces{d2, d2_array, cube, cube_array};
inline constexpr enum_set<texture_dimension> arrays{d2_array, cube_array};

}  // namespace sets

}  // namespace textures

}  // namespace heddle::builtins
