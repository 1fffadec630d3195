// Gives a shader for WebGL 2 or OpenGL the explicit interface that a Vulkan shader has.
//
//   uniform float seconds;          layout(binding = 0, std140) uniform Uniforms {
//   uniform sampler2D picture;  =>    float seconds; } uniforms;
//   in vec2 uv;                     layout(binding = 1) uniform sampler2D picture;
//                                   layout(location = 0) in vec2 uv;
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include <heddle/adapters/glslang/detail/globals.hpp>

namespace heddle::glsl::detail {

// What a vertex shader leaves unbound starts here, clear of what its fragment shader does.
inline constexpr unsigned first_vertex_binding = 100;

inline unsigned location_count(const glslang::TIntermSymbol& variable, EShLanguage stage) {
  return static_cast<unsigned>(
      glslang::TIntermediate::computeTypeLocationSize(variable.getType(), stage));
}

// The members of a block have locations all or none.
inline bool is_located(const glslang::TIntermSymbol& variable) {
  return variable.getQualifier().hasLocation() ||
         (variable.getBasicType() == glslang::EbtBlock &&
          variable.getType().getStruct()->front().type->getQualifier().hasLocation());
}

// Gives each variable that has no location the first run of free ones.
inline void assign_locations(const std::vector<glslang::TIntermSymbol*>& variables,
                             EShLanguage stage) {
  std::map<unsigned, unsigned> taken;
  for (const glslang::TIntermSymbol* const variable : variables) {
    if (variable->getQualifier().hasLocation()) {
      taken[variable->getQualifier().layoutLocation] = location_count(*variable, stage);
    }
  }
  for (glslang::TIntermSymbol* const variable : variables) {
    if (is_located(*variable)) {
      continue;
    }
    const unsigned count = location_count(*variable, stage);
    unsigned next = 0;
    for (auto run = taken.begin(); run != taken.end() && run->first < next + count; ++run) {
      next = std::max(next, run->first + run->second);
    }
    if (next < glslang::TQualifier::layoutLocationEnd) {
      variable->getQualifier().layoutLocation = next;
      taken[next] = count;
    }
  }
}

inline std::vector<glslang::TIntermSymbol*> globals_in(const glslang::TIntermediate& unit,
                                                       glslang::TStorageQualifier storage) {
  std::vector<glslang::TIntermSymbol*> found = globals_of(unit);
  std::erase_if(found, [&](auto* global) { return global->getQualifier().storage != storage; });
  return found;
}

// OpenGL matches the stages by name, so two that declare the same varyings agree in any order.
inline void assign_all_locations(const glslang::TIntermediate& unit) {
  for (const glslang::TStorageQualifier storage : {glslang::EvqVaryingIn, glslang::EvqVaryingOut}) {
    std::vector<glslang::TIntermSymbol*> variables = globals_in(unit, storage);
    if ((storage == glslang::EvqVaryingOut) == (unit.getStage() == EShLangVertex)) {
      std::ranges::sort(variables, {},
                        [](auto* named) { return std::string_view(named->getAccessName()); });
    }
    assign_locations(variables, unit.getStage());
  }
}

// OpenGL numbers uniform blocks, storage blocks, textures and images apart, and WebGPU together.
inline void assign_bindings(const glslang::TIntermediate& unit) {
  const auto table_of = [](const glslang::TType& type) {
    const bool is_handle = type.getBasicType() == glslang::EbtSampler;
    return std::pair(is_handle, is_handle ? type.getSampler().isImage()
                                          : type.getQualifier().storage == glslang::EvqBuffer);
  };
  std::map<unsigned, std::pair<bool, bool>> tables;
  std::vector<glslang::TQualifier*> unbound;
  for (glslang::TIntermSymbol* const global : globals_of(unit)) {
    glslang::TQualifier& qualifier = global->getQualifier();
    if (!qualifier.isUniformOrBuffer() || qualifier.isPushConstant() ||
        (qualifier.hasSet() && qualifier.layoutSet != 0)) {
      continue;
    }
    const std::pair<bool, bool> table = table_of(global->getType());
    if (!qualifier.hasBinding() ||
        tables.try_emplace(qualifier.layoutBinding, table).first->second != table) {
      unbound.push_back(&qualifier);
    }
  }
  unsigned next = unit.getStage() == EShLangVertex ? first_vertex_binding : 0;
  for (glslang::TQualifier* const qualifier : unbound) {
    while (tables.contains(next)) {
      ++next;
    }
    qualifier->layoutBinding = next++;
  }
}

// Makes the uniforms that are in no block the members of one.
class uniform_gatherer {
 public:
  explicit uniform_gatherer(glslang::TIntermediate& unit) : unit_(unit), host_(unit) {}

  void run() {
    const pool_scope scope(unit_);
    auto* const members = new glslang::TTypeList;
    for (glslang::TIntermSymbol* const global : globals_in(unit_, glslang::EvqUniform)) {
      // One with an initialiser has a value that no buffer would start with, so it is left alone.
      if (global->getBasicType() != glslang::EbtBlock && !global->getType().containsOpaque() &&
          global->getConstArray().empty()) {
        id_ = members->empty() ? global->getId() : id_;
        numbers_[global->getId()] = members->size();
        members->push_back({member_for(*global), global->getLoc()});
      }
    }
    if (members->empty()) {
      return;
    }
    glslang::TQualifier qualifier = (*members)[0].type->getQualifier();
    qualifier.precision = glslang::EpqNone;
    block_ = new glslang::TType(members, "Uniforms", qualifier);
    replace_references();
    glslang::TIntermSequence& objects = linker_objects_of(unit_);
    std::erase_if(objects, [&](TIntermNode* object) { return is_gathered(object); });
    objects.insert(objects.begin(), make_reference(unit_.getTreeRoot()->getLoc()));
  }

 private:
  static glslang::TType* member_for(const glslang::TIntermSymbol& variable) {
    auto* const member = new glslang::TType;
    member->shallowCopy(variable.getType());
    member->setFieldName(variable.getName());
    member->getQualifier().clearLayout();
    member->getQualifier().layoutPacking = glslang::ElpStd140;
    member->getQualifier().layoutMatrix = glslang::ElmColumnMajor;
    return member;
  }

  bool is_gathered(TIntermNode* item) const {
    const glslang::TIntermSymbol* const named = item != nullptr ? item->getAsSymbolNode() : nullptr;
    return named != nullptr && named->getBasicType() != glslang::EbtBlock &&
           numbers_.contains(named->getId());
  }

  glslang::TIntermSymbol* make_reference(const glslang::TSourceLoc& where) const {
    auto* const reference = new_symbol(unit_, id_, "uniforms", *block_);
    reference->setLoc(where);
    return reference;
  }

  void replace_references() {
    std::vector<std::pair<TIntermNode*, std::size_t>> slots;
    for_each_node(host_, host_.root(), [&](TIntermNode* parent) {
      for (std::size_t slot = 0; slot < host_.child_count(parent); ++slot) {
        if (is_gathered(host_.child(parent, slot))) {
          slots.emplace_back(parent, slot);
        }
      }
    });
    for (const auto& [parent, slot] : slots) {
      const glslang::TIntermSymbol& old = *host_.child(parent, slot)->getAsSymbolNode();
      const std::size_t number = numbers_[old.getId()];
      host_.put(parent, slot,
                unit_.addBinaryNode(glslang::EOpIndexDirectStruct, make_reference(old.getLoc()),
                                    unit_.addConstantUnion(static_cast<int>(number), old.getLoc()),
                                    old.getLoc(), *(*block_->getStruct())[number].type));
    }
  }

  glslang::TIntermediate& unit_;
  tree_adapter host_;
  boost::unordered_flat_map<long long, std::size_t> numbers_;
  long long id_ = 0;  // The block takes that of its first member.
  glslang::TType* block_ = nullptr;
};

// `shared` and `packed` leave the layout to the implementation.
inline void choose_layouts(const glslang::TIntermediate& unit) {
  for (glslang::TIntermSymbol* const global : globals_of(unit)) {
    glslang::TQualifier& qualifier = global->getQualifier();
    if (qualifier.layoutPacking == glslang::ElpShared ||
        qualifier.layoutPacking == glslang::ElpPacked) {
      qualifier.layoutPacking =
          qualifier.storage == glslang::EvqBuffer ? glslang::ElpStd430 : glslang::ElpStd140;
    }
  }
}

inline void use_vulkan_builtins(glslang::TIntermediate& unit) {
  const auto rename = [](TIntermNode* item) {
    if (glslang::TIntermSymbol* const named = item->getAsSymbolNode()) {
      glslang::TQualifier& qualifier = named->getQualifier();
      if (qualifier.builtIn == glslang::EbvVertexId ||
          qualifier.builtIn == glslang::EbvInstanceId) {
        qualifier.storage = glslang::EvqVaryingIn;
        qualifier.builtIn = qualifier.builtIn == glslang::EbvVertexId ? glslang::EbvVertexIndex
                                                                      : glslang::EbvInstanceIndex;
      } else if (qualifier.builtIn == glslang::EbvFragColor) {
        qualifier.storage = glslang::EvqVaryingOut;
        qualifier.builtIn = glslang::EbvNone;
        qualifier.layoutLocation = 0;
      }
    }
  };
  tree_adapter host(unit);
  for_each_node(host, host.root(), rename);
  std::ranges::for_each(linker_objects_of(unit), rename);
}

inline void make_interface_explicit(glslang::TIntermediate& unit) {
  use_vulkan_builtins(unit);
  uniform_gatherer(unit).run();
  choose_layouts(unit);
  assign_all_locations(unit);
  assign_bindings(unit);
  spread_qualifiers(unit);
}

}  // namespace heddle::glsl::detail
