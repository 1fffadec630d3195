// A translated shader as constant data, which the header made by `heddle_add_shaders` defines.
// The fields mean what those of msl/result.hpp and ast/reflection.hpp do.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include <heddle/msl/result.hpp>

namespace heddle::msl::embedded {

template <class Item>
concept named = std::same_as<decltype(Item::name), std::string_view>;

// Null if there is none, so a misspelt name in a constant expression does not compile.
template <named Item>
constexpr const Item* find(std::span<const Item> items, std::string_view name) {
  const auto found = std::ranges::find(items, name, &Item::name);
  return found == items.end() ? nullptr : &*found;
}

struct resource {
  std::string_view name;
  std::uint32_t group;
  std::uint32_t binding;
  msl::table table;
  std::uint32_t slot;
  std::optional<std::uint32_t> size_index;
  std::uint32_t minimum_size;
};

struct threadgroup_array {
  std::string_view name;
  std::uint32_t slot;
  std::uint32_t element_size;
  std::string_view length_override;
  std::uint32_t length;
  std::string_view length_name;
};

using msl::vertex_buffer;

struct entry_point {
  std::string_view name;
  std::string_view msl_name;
  shader_stage stage;
  std::array<std::uint32_t, 3> threadgroup_size;
  std::uint32_t threadgroup_memory;
  std::span<const threadgroup_array> threadgroup_arrays;
  std::span<const resource> resources;
  std::optional<std::uint32_t> sizes_slot;
  std::optional<std::uint32_t> immediates_slot;
  std::optional<std::uint32_t> depth_range_slot;
  std::span<const vertex_buffer> vertex_buffers;
  std::uint32_t subgroup_size;
  std::array<std::string_view, 3> threadgroup_size_names;
  std::string_view subgroup_size_name;
};

struct function_constant {
  std::string_view name;
  std::uint32_t index;
  scalar_kind type;
  bool has_default;
};

struct member {
  std::string_view name;
  std::string_view type;
  std::uint32_t offset;
  std::uint32_t size;
};

struct structure {
  std::string_view name;
  std::uint32_t size;
  std::uint32_t align;
  std::span<const member> members;
};

struct shader {
  std::string_view text;  // A zero byte follows it.
  std::span<const entry_point> entry_points;
  std::span<const function_constant> function_constants;
  bool has_invariant_position;
  std::span<const structure> structures;
  std::string_view reflection_json;  // All that `heddlec --emit reflection` prints.
  bool needs_fast_math_off;
  std::string_view size_formulas;
};

// What `FORMAT wgsl` makes.
struct wgsl_shader {
  std::string_view text;  // A zero byte follows it.
  std::span<const structure> structures;
  std::string_view reflection_json;
};

}  // namespace heddle::msl::embedded
