// glslang's qualifiers, in the words of host/interface.hpp.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <glslang/Include/intermediate.h>
#include <glslang/Public/ShaderLang.h>

#include <heddle/adapters/glslang/detail/qualifiers.hpp>
#include <heddle/adapters/glslang/detail/type_facts.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/host/interface.hpp>
#include <heddle/host/types.hpp>

namespace heddle::glsl::detail {

// The sampler of a combined texture is bound this far above the texture. That depends on nothing
// else in the shader, so two stages agree, and it is within the 1,000 bindings of a WebGPU group.
inline constexpr std::uint32_t sampler_binding_offset = 500;

constexpr shader_stage stage_of(EShLanguage stage) {
  switch (stage) {
    case EShLangVertex:
      return shader_stage::vertex;
    case EShLangFragment:
      return shader_stage::fragment;
    case EShLangCompute:
      return shader_stage::compute;
    default:
      return shader_stage::none;
  }
}

constexpr builtin_value builtin_of(glslang::TBuiltInVariable variable) {
  using namespace glslang;
  switch (variable) {
    case EbvVertexIndex:
      return builtin_value::vertex_index;
    case EbvInstanceIndex:
      return builtin_value::instance_index;
    case EbvPosition:
    case EbvFragCoord:
      return builtin_value::position;
    case EbvFace:
      return builtin_value::front_facing;
    case EbvFragDepth:
      return builtin_value::frag_depth;
    case EbvPrimitiveId:
      return builtin_value::primitive_index;
    case EbvSampleId:
      return builtin_value::sample_index;
    case EbvSampleMask:
      return builtin_value::sample_mask;
    case EbvClipDistance:
      return builtin_value::clip_distances;
    case EbvLocalInvocationId:
      return builtin_value::local_invocation_id;
    case EbvLocalInvocationIndex:
      return builtin_value::local_invocation_index;
    case EbvGlobalInvocationId:
      return builtin_value::global_invocation_id;
    case EbvWorkGroupId:
      return builtin_value::workgroup_id;
    case EbvNumWorkGroups:
      return builtin_value::num_workgroups;
    case EbvSubgroupInvocation2:
      return builtin_value::subgroup_invocation_id;
    case EbvSubgroupSize2:
      return builtin_value::subgroup_size;
    case EbvSubgroupID:
      return builtin_value::subgroup_id;
    case EbvNumSubgroups:
      return builtin_value::num_subgroups;
    case EbvPointSize:
      return builtin_value::point_size;
    case EbvPointCoord:
      return builtin_value::point_coord;
    case EbvBaseVertex:
      return builtin_value::base_vertex;
    case EbvBaseInstance:
      return builtin_value::base_instance;
    case EbvViewIndex:
      return builtin_value::view_index;
    case EbvLayer:
      return builtin_value::layer;
    case EbvViewportIndex:
      return builtin_value::viewport_index;
    case EbvFragStencilRef:
      return builtin_value::stencil_reference;
    case EbvBaryCoordEXT:
    case EbvBaryCoordNV:
      return builtin_value::barycentrics;
    case EbvBaryCoordNoPerspEXT:
    case EbvBaryCoordNoPerspNV:
      return builtin_value::linear_barycentrics;
    default:
      return builtin_value::none;
  }
}

inline void add_interpolation(const glslang::TQualifier& qualifier, attributes& result) {
  if (qualifier.flat) {
    result.interpolation = interpolation_type::flat;
    return;
  }
  if (qualifier.isSample() || qualifier.centroid) {
    result.interpolation = interpolation_type::perspective;
    result.sampling =
        qualifier.isSample() ? interpolation_sampling::sample : interpolation_sampling::centroid;
  }
  if (qualifier.nopersp) {
    result.interpolation = interpolation_type::linear;
  }
}

inline attributes attributes_of(const glslang::TQualifier& qualifier) {
  attributes result{.builtin = builtin_of(qualifier.builtIn)};
  if (qualifier.isUniformOrBuffer() && !qualifier.isPushConstant()) {
    result.group = qualifier.hasSet() ? static_cast<std::uint32_t>(qualifier.layoutSet) : 0;
    result.binding =
        qualifier.hasBinding() ? static_cast<std::uint32_t>(qualifier.layoutBinding) : 0;
  }
  if (qualifier.hasSpecConstantId()) {
    result.id = static_cast<std::uint32_t>(qualifier.layoutSpecConstantId);
  }
  if (qualifier.hasLocation()) {
    result.location = unsigned{qualifier.layoutLocation};
  }
  if (qualifier.hasIndex()) {
    result.blend_source = unsigned{qualifier.layoutIndex};
  }
  if (qualifier.builtIn == glslang::EbvNone) {
    add_interpolation(qualifier, result);
  }
  result.invariant = qualifier.invariant && qualifier.builtIn == glslang::EbvPosition;
  return result;
}

inline memory_layout layout_of(const glslang::TQualifier& qualifier) {
  if (qualifier.layoutPacking == glslang::ElpScalar) {
    return memory_layout::scalar;
  }
  return qualifier.layoutPacking == glslang::ElpStd140 ? memory_layout::std140
                                                       : memory_layout::std430;
}

inline address_space space_of(const glslang::TQualifier& qualifier) {
  if (qualifier.isPushConstant()) {
    return address_space::immediate;
  }
  return qualifier.storage == glslang::EvqBuffer ? address_space::storage : address_space::none;
}

// What to refuse in a variable or in a member of a block, if anything.
inline std::string unsupported_in(std::string_view name, const glslang::TQualifier& qualifier) {
  if (qualifier.builtIn != glslang::EbvNone &&
      builtin_of(qualifier.builtIn) == builtin_value::none) {
    return concat("'", name, "'");
  }
  const std::string_view spelling = refused_qualifier(qualifier);
  return spelling.empty() ? "" : concat("the qualifier '", spelling, "' of '", name, "'");
}

inline std::string unsupported_in(const glslang::TIntermSymbol& variable) {
  if (variable.getConstSubtree() != nullptr) {
    return concat("'", variable.getName(), "', which is computed from a specialisation constant,");
  }
  if (variable.getQualifier().storage == glslang::EvqUniform && !variable.getConstArray().empty()) {
    return concat("the initialiser of the uniform '", variable.getName(), "'");
  }
  if (!variable.getConstArray().empty() && !scalars_of(variable.getConstArray())) {
    return concat("the value of '", variable.getName(), "', which has more than 53 bits,");
  }
  return unsupported_in(variable.getAccessName(), variable.getQualifier());
}

}  // namespace heddle::glsl::detail
