// The qualifiers and modes that neither WGSL nor Metal has. docs/reference/glsl-translation.md says
// what becomes of each of the others.
//
// A field that glslang gained after version 12 is tested only where it exists.
#pragma once

#include <concepts>
#include <cstddef>
#include <string_view>

#include <glslang/MachineIndependent/localintermediate.h>

#include <heddle/core/config.hpp>

namespace heddle::glsl::detail {

struct spelled_flag {
  bool is_set;
  std::string_view spelling;
};

// Not a loop, so that the compiler tests each flag where it is and builds no array.
template <std::size_t Index = 0, std::size_t Count>
HEDDLE_INLINE constexpr std::string_view first_set(const spelled_flag (&flags)[Count]) {
  if constexpr (Index == Count) {
    return {};
  } else {
    return flags[Index].is_set ? flags[Index].spelling : first_set<Index + 1>(flags);
  }
}

template <std::same_as<glslang::TQualifier> Qualifier>
std::string_view refused_newer_qualifier([[maybe_unused]] const Qualifier& given) {
  bool in_heap = false;
  bool has_bank = false;
  bool in_tile = false;
  if constexpr (requires { given.layoutDescriptorHeap; }) {
    in_heap = given.layoutDescriptorHeap;
  }
  if constexpr (requires { given.hasBank() || given.hasMemberOffset(); }) {
    has_bank = given.hasBank() || given.hasMemberOffset();
  }
  if constexpr (requires { given.layoutTileAttachmentQCOM; }) {
    in_tile = given.layoutTileAttachmentQCOM;
  }
  return first_set(
      {{in_heap, "descriptor_heap"}, {has_bank, "bank"}, {in_tile, "tile_attachmentQCOM"}});
}

// How the source spells the first such qualifier of a variable or a member, or nothing.
inline std::string_view refused_qualifier(const glslang::TQualifier& given) {
  const bool is_other_output = given.isPipeOutput() && given.builtIn != glslang::EbvPosition;
  const std::string_view spelling = first_set({
      {given.invariant && is_other_output, "invariant"},
      {given.hasComponent() && given.layoutComponent != 0, "component"},
      {given.explicitInterp, "__explicitInterpAMD"},
      {given.pervertexNV, "pervertexNV"},
      {given.pervertexEXT, "pervertexEXT"},
      {given.perPrimitiveNV, "perprimitiveEXT"},
      {given.perViewNV, "perviewNV"},
      {given.perTaskNV, "taskNV"},
      {given.patch, "patch"},
      {given.shadercallcoherent, "shadercallcoherent"},
      {given.hasXfbOffset(), "xfb_offset"},
      {given.layoutPassthrough, "passthrough"},
      {given.layoutViewportRelative, "viewport_relative"},
      {given.layoutSecondaryViewportRelativeOffset != -2048, "secondary_view_offset"},
      {given.layoutShaderRecord, "shaderRecordEXT"},
      {given.layoutHitObjectShaderRecordNV, "hitobjectshaderrecordnv"},
      {given.layoutBindlessSampler, "bindless_sampler"},
      {given.layoutBindlessImage, "bindless_image"},
      {given.storage == glslang::EvqSpirvStorageClass, "spirv_storage_class"},
      {given.spirvDecorate != nullptr, "spirv_decorate"},
      {given.spirvByReference, "spirv_by_reference"},
      {given.spirvLiteral, "spirv_literal"},
  });
  return spelling.empty() ? refused_newer_qualifier(given) : spelling;
}

// What asks that other workgroups see a write. Within one, every buffer is coherent.
inline std::string_view coherence_of(const glslang::TQualifier& given) {
  return first_set({{given.volatil, "volatile"},
                    {given.coherent, "coherent"},
                    {given.devicecoherent, "devicecoherent"},
                    {given.queuefamilycoherent, "queuefamilycoherent"}});
}

template <std::same_as<glslang::TIntermediate> Unit>
std::string_view refused_newer_mode([[maybe_unused]] const Unit& unit) {
  bool reconverges = false;
  bool has_quads = false;
  bool has_full_quads = false;
  if constexpr (requires { unit.getMaximallyReconverges(); }) {
    reconverges = unit.getMaximallyReconverges();
  }
  if constexpr (requires { unit.getQuadDerivMode() || unit.getReqFullQuadsMode(); }) {
    has_quads = unit.getQuadDerivMode();
    has_full_quads = unit.getReqFullQuadsMode();
  }
  return first_set({{reconverges, "maximally_reconverges"},
                    {has_quads, "quad_derivatives"},
                    {has_full_quads, "full_quads"}});
}

// The same for the shader as a whole. The last three are options of glslang's own interface.
inline std::string_view refused_mode(const glslang::TIntermediate& unit) {
  using namespace glslang;
  const ComputeDerivativeMode derivatives = unit.getLayoutDerivativeModeNone();
  const std::string_view spelling = first_set({
      {unit.getPostDepthCoverage(), "post_depth_coverage"},
      {unit.getEarlyAndLateFragmentTestsAMD(), "early_and_late_fragment_tests_amd"},
      {unit.getPixelCenterInteger(), "pixel_center_integer"},
      {unit.getInterlockOrdering() != EioNone,
       TQualifier::getInterlockOrderingString(unit.getInterlockOrdering())},
      {unit.getLayoutOverrideCoverage(), "override_coverage"},
      {unit.getXfbMode(), "xfb_buffer"},
      {derivatives == LayoutDerivativeGroupQuads, "derivative_group_quadsNV"},
      {derivatives == LayoutDerivativeGroupLinear, "derivative_group_linearNV"},
      {unit.getSubgroupUniformControlFlow(), "subgroup_uniform_control_flow"},
      {unit.hasSpirvExecutionMode(), "spirv_execution_mode"},
      {unit.getInvertY(), "setInvertY"},
      {unit.getDxPositionW(), "setDxPositionW"},
      {unit.getNanMinMaxClamp(), "setNanMinMaxClamp"},
  });
  return spelling.empty() ? refused_newer_mode(unit) : spelling;
}

}  // namespace heddle::glsl::detail
