// Makes a vertex shader and a fragment shader agree in the ways that WebGPU checks.
//
//   out vec4 tint;   and   flat in vec4 tint;     =>     flat out vec4 tint;
//
// In GLSL the fragment shader alone decides how a value is interpolated, and shaders for OpenGL are
// matched by name. Run this before making an adapter for either shader.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include <heddle/adapters/glslang/shader.hpp>

namespace heddle::glsl {

namespace detail {

// Calls `visit(location, type)` for each varying, or for each member of one that is a block.
template <std::invocable<unsigned, glslang::TType&> Visit>
void for_each_varying(const std::vector<glslang::TIntermSymbol*>& variables, Visit visit) {
  for (glslang::TIntermSymbol* const variable : variables) {
    unsigned next = variable->getQualifier().layoutLocation;
    if (variable->getBasicType() != glslang::EbtBlock) {
      visit(next, variable->getWritableType());
      continue;
    }
    for (const glslang::TTypeLoc& member : *variable->getType().getStruct()) {
      const glslang::TQualifier& own = member.type->getQualifier();
      next = own.hasLocation() ? own.layoutLocation : next;
      visit(next, *member.type);
      next += static_cast<unsigned>(
          glslang::TIntermediate::computeTypeLocationSize(*member.type, EShLangFragment));
    }
  }
}

inline void match_names(const std::vector<glslang::TIntermSymbol*>& outputs,
                        std::span<glslang::TIntermSymbol* const> inputs) {
  const auto name_of = [](const glslang::TIntermSymbol* named) -> const glslang::TString& {
    const bool is_block = named->getBasicType() == glslang::EbtBlock;
    return is_block ? named->getType().getTypeName() : named->getName();
  };
  for (glslang::TIntermSymbol* const input : inputs) {
    const auto output = std::ranges::find(outputs, name_of(input), name_of);
    if (output != outputs.end()) {
      input->getQualifier().layoutLocation = (*output)->getQualifier().layoutLocation;
    } else {
      input->getQualifier().layoutLocation = glslang::TQualifier::layoutLocationEnd;
    }
  }
  // An input that nothing writes must not take the place of one that is written.
  std::vector<glslang::TIntermSymbol*> all = outputs;
  all.insert(all.end(), inputs.begin(), inputs.end());
  assign_locations(all, EShLangFragment);
}

}  // namespace detail

// Both shaders must have no errors.
inline void match_stages(const shader& vertex, const shader& fragment) {
  const pool_scope scope(vertex.unit());
  const auto outputs = detail::globals_in(vertex.unit(), glslang::EvqVaryingOut);
  const auto inputs = detail::globals_in(fragment.unit(), glslang::EvqVaryingIn);
  detail::match_names(outputs, fragment.unlocated_inputs());
  std::map<unsigned, const glslang::TQualifier*> wanted;
  detail::for_each_varying(inputs, [&](unsigned location, glslang::TType& type) {
    wanted[location] = &type.getQualifier();
  });
  detail::for_each_varying(outputs, [&](unsigned location, glslang::TType& type) {
    if (const auto found = wanted.find(location); found != wanted.end()) {
      glslang::TQualifier& own = type.getQualifier();
      own.smooth = found->second->smooth;
      own.flat = found->second->flat;
      own.nopersp = found->second->nopersp;
      own.centroid = found->second->centroid;
      own.sample = found->second->sample;
    }
  });
  detail::spread_qualifiers(vertex.unit());
  detail::spread_qualifiers(fragment.unit());
}

// The same, for a shader and its other stage in either order. It does nothing if either has errors.
inline void match_with(const shader& own, const shader& other) {
  if (own && other) {
    const bool is_first = own.unit().getStage() == EShLangVertex;
    match_stages(is_first ? own : other, is_first ? other : own);
  }
}

}  // namespace heddle::glsl
