// What WGSL lets each stage use, and the types of the built-in values. host/stages.hpp says which
// stage has which value, and the table of built-in functions which stage has which function.
#pragma once

#include <optional>

#include <heddle/ast/module.hpp>
#include <heddle/host/stages.hpp>

namespace heddle::ast::typing {

struct builtin_value_rule {
  type_id type{};  // Null for `clip_distances`, whose size is the shader's choice.
  std::optional<extension> needs{};
};

constexpr builtin_value_rule rule_of(builtin_value builtin) {
  using enum builtin_value;
  switch (builtin) {
    case clip_distances:
      return {{}, extension::clip_distances};
    case position:
      return {numeric_type(scalar_kind::f32, 4)};
    case front_facing:
      return {bool_type};
    case frag_depth:
      return {f32_type};
    case primitive_index:
      return {u32_type, extension::primitive_index};
    case local_invocation_id:
    case global_invocation_id:
    case workgroup_id:
    case num_workgroups:
      return {numeric_type(scalar_kind::u32, 3)};
    case subgroup_invocation_id:
    case subgroup_size:
    case subgroup_id:
    case num_subgroups:
      return {u32_type, extension::subgroups};
    case point_size:
      return {f32_type, extension::stage_values};
    case point_coord:
      return {numeric_type(scalar_kind::f32, 2), extension::stage_values};
    case barycentrics:
    case linear_barycentrics:
      return {numeric_type(scalar_kind::f32, 3), extension::stage_values};
    default:
      return {u32_type,
              is_in_wgsl(builtin) ? std::nullopt : std::optional(extension::stage_values)};
  }
}

inline constexpr builtins::stages stages_with_discard = builtins::only_fragment;

inline builtins::stages stages_with(const module& tree, const symbol& variable) {
  if (variable.space == address_space::workgroup) {
    return builtins::only_compute;
  }
  const access_mode access =
      variable.space == address_space::storage ? variable.access : tree[variable.type].access;
  const bool is_writable = access == access_mode::write || access == access_mode::read_write;
  const bool is_resource =
      variable.space == address_space::storage || variable.space == address_space::handle;
  return is_resource && is_writable ? builtins::not_vertex : builtins::every_stage;
}

}  // namespace heddle::ast::typing
