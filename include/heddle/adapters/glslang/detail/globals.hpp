// The variables that a shader declares at module scope. glslang lists them as its linker objects,
// and gives every reference its own copy of the variable's type.
#pragma once

#include <concepts>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include <heddle/adapters/glslang/tree.hpp>
#include <heddle/core/walk.hpp>

namespace heddle::glsl::detail {

inline glslang::TIntermSequence& linker_objects_of(const glslang::TIntermediate& unit) {
  return sequence_of(sequence_of(unit.getTreeRoot()).back());
}

// In the order of their declarations, and without the built-in ones.
inline std::vector<glslang::TIntermSymbol*> globals_of(const glslang::TIntermediate& unit) {
  std::vector<glslang::TIntermSymbol*> globals;
  for (TIntermNode* const object : linker_objects_of(unit)) {
    if (!object->getAsSymbolNode()->getAccessName().starts_with("gl_")) {
      globals.push_back(object->getAsSymbolNode());
    }
  }
  return globals;
}

// Gives each reference the qualifiers that its linker object now has.
inline void spread_qualifiers(glslang::TIntermediate& unit) {
  boost::unordered_flat_map<long long, const glslang::TQualifier*> declared;
  for (glslang::TIntermSymbol* const global : globals_of(unit)) {
    declared[global->getId()] = &global->getQualifier();
  }
  tree_adapter host(unit);
  for_each_node(host, host.root(), [&](TIntermNode* item) {
    glslang::TIntermSymbol* const reference = item->getAsSymbolNode();
    const auto found = reference != nullptr ? declared.find(reference->getId()) : declared.end();
    if (found != declared.end()) {
      reference->getWritableType().getQualifier() = *found->second;
    }
  });
}

}  // namespace heddle::glsl::detail
