// Takes the size from each array of resources that Metal's slots could not hold, so that it is
// reached through an argument buffer.
//
//   uniform sampler2D all[1024];    =>    uniform sampler2D all[];
//
// An array with only constant subscripts stays, since only the elements that are named need slots.
#pragma once

#include <algorithm>
#include <utility>

#include <heddle/adapters/glslang/import/editor.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/msl/result.hpp>

namespace heddle::glsl::detail {

inline bool is_sized_resource_array(const glslang::TType& type) {
  return type.getQualifier().isUniformOrBuffer() && type.isSizedArray() &&
         !type.isArrayOfArrays() &&
         (type.getBasicType() == glslang::EbtBlock || type.getBasicType() == glslang::EbtSampler);
}

// Samplers have the fewest slots.
inline msl::table tightest_table(const glslang::TType& resource) {
  if (resource.getBasicType() == glslang::EbtBlock) {
    return msl::table::buffer;
  }
  const glslang::TSampler& handle = resource.getSampler();
  return handle.isCombined() || handle.isPureSampler() ? msl::table::sampler : msl::table::texture;
}

inline bool exceeds_slots(const glslang::TIntermSymbol& variable) {
  const glslang::TType& type = variable.getType();
  return is_sized_resource_array(type) &&
         std::cmp_greater(type.getOuterArraySize(), msl::slot_count(tightest_table(type)));
}

inline void unsize_large_arrays(const editor& edit) {
  if (!edit.is_for_metal() || !edit.has_global(exceeds_slots)) {
    return;
  }
  adapter& host = edit.host;
  side_table<adapter::symbol, bool> loses_size;
  for_each_node<category::index>(host, host.root(), [&](TIntermNode* access) {
    glslang::TIntermSymbol* const array = host.child(access, 0)->getAsSymbolNode();
    if (array != nullptr && exceeds_slots(*array) &&
        !adapter::integer_value(host.child(access, 1))) {
      loses_size[host.symbol_of(array)] = true;
    }
  });
  const auto unsize = [&](TIntermNode* reference) {
    if (loses_size.get(host.symbol_of(reference))) {
      // Other variables of the same declaration share the old sizes.
      glslang::TType& type = reference->getAsTyped()->getWritableType();
      auto* const none = new glslang::TArraySizes;
      none->addInnerSize();
      type.transferArraySizes(none);
    }
  };
  std::ranges::for_each(host.linker_objects(), unsize);
  for_each_node<category::reference>(host, host.root(), unsize);
}

}  // namespace heddle::glsl::detail
