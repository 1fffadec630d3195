// Which built-in values each stage has.
#pragma once

#include <heddle/host/builtin_function.hpp>
#include <heddle/host/interface.hpp>

namespace heddle {

constexpr bool has_builtin(shader_stage stage, bool is_input, builtin_value builtin) {
  using enum builtin_value;
  const bool is_vertex = stage == shader_stage::vertex;
  const bool is_fragment = stage == shader_stage::fragment;
  switch (builtin) {
    case vertex_index:
    case instance_index:
    case base_vertex:
    case base_instance:
      return is_vertex && is_input;
    case clip_distances:
    case point_size:
      return is_vertex && !is_input;
    case point_coord:
    case barycentrics:
    case linear_barycentrics:
      return is_fragment && is_input;
    case view_index:
      return (is_vertex || is_fragment) && is_input;
    case position:
    case layer:
    case viewport_index:
      return is_input ? is_fragment : is_vertex;
    case sample_mask:
      return is_fragment;
    case frag_depth:
    case stencil_reference:
      return is_fragment && !is_input;
    case subgroup_invocation_id:
    case subgroup_size:
      return !is_vertex && is_input;
    case front_facing:
    case primitive_index:
    case sample_index:
      return is_fragment && is_input;
    case local_invocation_id:
    case local_invocation_index:
    case global_invocation_id:
    case global_invocation_index:
    case workgroup_id:
    case workgroup_index:
    case num_workgroups:
    case subgroup_id:
    case num_subgroups:
      return stage == shader_stage::compute && is_input;
    case none:
      break;
  }
  return false;
}

}  // namespace heddle
