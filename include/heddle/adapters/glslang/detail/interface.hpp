// glslang's qualifiers, in the words of host/interface.hpp.
#pragma once

#include <string>
#include <string_view>

#include <glslang/Include/intermediate.h>
#include <glslang/Public/ShaderLang.h>

#include <heddle/core/diagnostics.hpp>
#include <heddle/host/interface.hpp>
#include <heddle/host/type_vocabulary.hpp>

namespace heddle::glsl::detail {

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
    result.group = qualifier.hasSet() ? qualifier.layoutSet : 0;
    result.binding = qualifier.hasBinding() ? qualifier.layoutBinding : 0;
  }
  if (qualifier.hasSpecConstantId()) {
    result.id = unsigned{qualifier.layoutSpecConstantId};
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

inline address_space space_of(const glslang::TQualifier& qualifier) {
  if (qualifier.isPushConstant()) {
    return address_space::immediate;
  }
  return qualifier.storage == glslang::EvqBuffer ? address_space::storage : address_space::none;
}

// Whether a variable or a member of a block means something in WGSL and Metal.
inline bool is_supported(const glslang::TQualifier& qualifier) {
  if (qualifier.builtIn != glslang::EbvNone) {
    return builtin_of(qualifier.builtIn) != builtin_value::none;
  }
  return !qualifier.hasComponent() && !qualifier.isExplicitInterpolation() &&
         !qualifier.isPervertexEXT() && !qualifier.isPervertexNV() && !qualifier.isPerPrimitive() &&
         !qualifier.hasXfbOffset() && !qualifier.isVolatile() &&
         qualifier.layoutPacking != glslang::ElpScalar;
}

inline std::string unsupported_name(std::string_view name, const glslang::TType& type) {
  if (type.getQualifier().builtIn != glslang::EbvNone) {
    return concat("'", name, "'");
  }
  const bool is_block = type.getBasicType() == glslang::EbtBlock;
  return concat("a qualifier of '", is_block ? type.getTypeName() : name, "'");
}

// What to refuse in a variable at module scope, if anything.
inline std::string unsupported_in(const glslang::TIntermSymbol& variable) {
  if (!is_supported(variable.getQualifier())) {
    return unsupported_name(variable.getName(), variable.getType());
  }
  if (variable.getConstSubtree() != nullptr) {
    return concat("'", variable.getName(), "', which is computed from a specialisation constant,");
  }
  return {};
}

}  // namespace heddle::glsl::detail
