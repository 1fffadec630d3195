// Puts buffer references and 64-bit constants in the forms that the Types tier can describe.
//
//   node.next                =>   (*node).next
//   0x123456789ABCDEF1ul     =>   packUint2x32(uvec2(0x9ABCDEF1u, 0x12345678u))
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <heddle/adapters/glslang/import/editor.hpp>

namespace heddle::glsl::detail {

// glslang follows a reference and selects a member in one node.
inline TIntermNode* select_through_reference(const editor& edit, TIntermNode* access) {
  glslang::TIntermTyped* const reference = edit.host.child(access, 0)->getAsTyped();
  edit.host.put(access, 0,
                edit.unit().addUnaryNode(dereference_operator, reference, access->getLoc(),
                                         *reference->getType().getReferentType()));
  return access;
}

// Null if each scalar of the constant is exactly a double. The import folds the pieces together
// again.
inline TIntermNode* spell_out_long_constant(const editor& edit, TIntermNode* item) {
  const glslang::TType& type = type_in(item);
  const bool may_be_long = type.TType::isStruct() ||
                           scalars::long_integers.contains(scalar_of(type.TType::getBasicType()));
  if (!may_be_long || adapter::constant_value(item)) {
    return nullptr;
  }
  if (type.isScalar()) {
    const std::uint64_t bits = bits_of(item->getAsConstantUnion()->getConstArray()[0]).first;
    const std::array words{static_cast<double>(bits & 0xFFFFFFFFU),
                           static_cast<double>(bits >> 32U)};
    const glslang::TType pair(glslang::EbtUint, glslang::EvqTemporary, 2);
    return edit.call(EOpPackUint2x32, type, {new_constant(edit.unit(), pair, words)}, item);
  }
  const int count = type.isArray()    ? type.getOuterArraySize()
                    : type.isStruct() ? static_cast<int>(type.getStruct()->size())
                                      : type.getVectorSize();
  std::vector<TIntermNode*> parts;
  for (int index = 0; index < count; ++index) {
    TIntermNode* const part =
        edit.unit().foldDereference(item->getAsTyped(), index, item->getLoc());
    TIntermNode* const pieces = spell_out_long_constant(edit, part);
    parts.push_back(pieces != nullptr ? pieces : part);
  }
  return new_aggregate(edit.unit(), edit.unit().mapTypeToConstructorOp(type), type, parts);
}

}  // namespace heddle::glsl::detail
