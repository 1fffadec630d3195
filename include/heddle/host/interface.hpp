// How a shader meets its pipeline: stages, bindings, inputs and outputs. Spellings are WGSL's.
#pragma once

#include <cstdint>
#include <optional>

#include <heddle/core/enum_names.hpp>

namespace heddle {

enum class shader_stage : std::uint8_t { none, vertex, fragment, compute };

constexpr auto names_of(shader_stage /*tag*/) {
  return spellings({"", "vertex", "fragment", "compute"});
}

enum class builtin_value : std::uint8_t {
  none,
  vertex_index,
  instance_index,
  clip_distances,
  position,
  front_facing,
  frag_depth,
  primitive_index,
  sample_index,
  sample_mask,
  local_invocation_id,
  local_invocation_index,
  global_invocation_id,
  global_invocation_index,
  workgroup_id,
  workgroup_index,
  num_workgroups,
  subgroup_invocation_id,
  subgroup_size,
  subgroup_id,
  num_subgroups,
  // WGSL lacks the rest.
  point_size,
  point_coord,
  base_vertex,
  base_instance,
  view_index,
  layer,
  viewport_index,
  stencil_reference,
  barycentrics,
  linear_barycentrics
};

constexpr auto names_of(builtin_value /*tag*/) {
  return spellings({"",
                    "vertex_index",
                    "instance_index",
                    "clip_distances",
                    "position",
                    "front_facing",
                    "frag_depth",
                    "primitive_index",
                    "sample_index",
                    "sample_mask",
                    "local_invocation_id",
                    "local_invocation_index",
                    "global_invocation_id",
                    "global_invocation_index",
                    "workgroup_id",
                    "workgroup_index",
                    "num_workgroups",
                    "subgroup_invocation_id",
                    "subgroup_size",
                    "subgroup_id",
                    "num_subgroups",
                    "point_size",
                    "point_coord",
                    "base_vertex",
                    "base_instance",
                    "view_index",
                    "layer",
                    "viewport_index",
                    "stencil_reference",
                    "barycentrics",
                    "linear_barycentrics"});
}

constexpr bool is_in_wgsl(builtin_value value) {
  return value < builtin_value::point_size;
}

enum class interpolation_type : std::uint8_t { none, perspective, linear, flat };

constexpr auto names_of(interpolation_type /*tag*/) {
  return spellings({"", "perspective", "linear", "flat"});
}

enum class interpolation_sampling : std::uint8_t { none, center, centroid, sample, first, either };

constexpr auto names_of(interpolation_sampling /*tag*/) {
  return spellings({"", "center", "centroid", "sample", "first", "either"});
}

// What a fragment shader promises about the depth that it writes.
enum class depth_mode : std::uint8_t { none, less, greater };

constexpr auto names_of(depth_mode /*tag*/) {
  return spellings({"", "less", "greater"});
}

// What is said of a variable, override, parameter, result or member beside its type.
struct attributes {
  std::optional<std::uint32_t> group{};
  std::optional<std::uint32_t> binding{};
  std::optional<std::uint32_t> id{};
  std::optional<std::uint32_t> location{};
  std::optional<std::uint32_t> blend_source{};
  std::optional<std::uint32_t> align{};
  std::optional<std::uint32_t> size{};
  builtin_value builtin{};
  interpolation_type interpolation{};
  interpolation_sampling sampling{};
  depth_mode depth{};
  bool invariant = false;

  friend constexpr bool operator==(const attributes&, const attributes&) = default;
};

}  // namespace heddle
