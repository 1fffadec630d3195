// Metal's attributes for the inputs and outputs of a stage.
#pragma once

#include <cstdint>
#include <string_view>

#include <heddle/host/interface.hpp>
#include <heddle/msl/target.hpp>

namespace heddle::msl::detail {

// Empty for a value that must be computed from others.
constexpr std::string_view builtin_attribute(builtin_value value) {
  using enum builtin_value;
  switch (value) {
    case vertex_index:
      return "[[vertex_id]]";
    case instance_index:
      return "[[instance_id]]";
    case clip_distances:
      return "[[clip_distance]]";
    case position:
      return "[[position]]";
    case front_facing:
      return "[[front_facing]]";
    case primitive_index:
      return "[[primitive_id]]";
    case sample_index:
      return "[[sample_id]]";
    case sample_mask:
      return "[[sample_mask]]";
    case local_invocation_id:
      return "[[thread_position_in_threadgroup]]";
    case local_invocation_index:
      return "[[thread_index_in_threadgroup]]";
    case global_invocation_id:
      return "[[thread_position_in_grid]]";
    case workgroup_id:
      return "[[threadgroup_position_in_grid]]";
    case num_workgroups:
      return "[[threadgroups_per_grid]]";
    case subgroup_invocation_id:
      return "[[thread_index_in_simdgroup]]";
    case subgroup_size:
      return "[[threads_per_simdgroup]]";
    case subgroup_id:
      return "[[simdgroup_index_in_threadgroup]]";
    case num_subgroups:
      return "[[simdgroups_per_threadgroup]]";
    case point_size:
      return "[[point_size]]";
    case point_coord:
      return "[[point_coord]]";
    case base_vertex:
      return "[[base_vertex]]";
    case base_instance:
      return "[[base_instance]]";
    case view_index:
      return "[[amplification_id]]";
    case layer:
      return "[[render_target_array_index]]";
    case viewport_index:
      return "[[viewport_array_index]]";
    case stencil_reference:
      return "[[stencil]]";
    case barycentrics:
      return "[[barycentric_coord]]";
    case linear_barycentrics:
      return "[[barycentric_coord, center_no_perspective]]";
    default:
      return {};
  }
}

template <class... Rest>
name_id varying_attribute(target& host, const attributes& said, const Rest&... rest) {
  return host.intern("[[user(locn", said.location.value_or(0), ")]]", rest...);
}

// Of a member of the `[[stage_in]]` struct.
inline name_id input_attribute(target& host, const attributes& said, shader_stage stage) {
  if (stage == shader_stage::vertex) {
    return host.intern("[[attribute(", said.location.value_or(0), ")]]");
  }
  if (said.interpolation == interpolation_type::none) {
    return varying_attribute(host, said);
  }
  if (said.interpolation == interpolation_type::flat) {
    return varying_attribute(host, said, " [[flat]]");
  }
  const bool is_linear = said.interpolation == interpolation_type::linear;
  const bool is_default = said.sampling == interpolation_sampling::none;
  return varying_attribute(host, said, " [[", is_default ? "center" : name_of(said.sampling),
                           is_linear ? "_no_perspective]]" : "_perspective]]");
}

inline name_id output_attribute(target& host, const attributes& said, shader_stage stage) {
  if (said.builtin == builtin_value::frag_depth) {
    return host.intern("[[depth(", said.depth == depth_mode::none ? "any" : name_of(said.depth),
                       ")]]");
  }
  if (said.builtin != builtin_value::none) {
    return host.intern(builtin_attribute(said.builtin), said.invariant ? " [[invariant]]" : "");
  }
  if (stage == shader_stage::vertex) {
    return varying_attribute(host, said);
  }
  const std::uint32_t colour = said.location.value_or(0);
  return said.blend_source
             ? host.intern("[[color(", colour, ")]] [[index(", *said.blend_source, ")]]")
             : host.intern("[[color(", colour, ")]]");
}

}  // namespace heddle::msl::detail
