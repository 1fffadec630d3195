// What glslang's operators are and do. The ranges are those of TOperator, which keeps each family
// together.
#pragma once

#include <glslang/Include/intermediate.h>

#include <heddle/host/category.hpp>
#include <heddle/host/semantics.hpp>

namespace heddle::glsl::detail {

constexpr bool within(glslang::TOperator operation, glslang::TOperator first,
                      glslang::TOperator last) {
  return operation >= first && operation <= last;
}

constexpr bool is_conversion(glslang::TOperator operation) {
  return operation > glslang::EOpDeclare && operation < glslang::EOpAdd;
}

constexpr bool is_constructor(glslang::TOperator operation) {
  return within(operation, glslang::EOpConstructGuardStart, glslang::EOpConstructGuardEnd);
}

constexpr bool is_atomic(glslang::TOperator operation) {
  return within(operation, glslang::EOpAtomicAdd, glslang::EOpAtomicStore);
}

constexpr bool is_interpolation(glslang::TOperator operation) {
  return within(operation, glslang::EOpInterpolateAtCentroid, glslang::EOpInterpolateAtVertex);
}

// No GLSL has this operator. The import makes it: the block that a buffer reference points to.
inline constexpr glslang::TOperator dereference_operator = glslang::EOpMethodLoad;

// These keep the bits, where other conversions keep the value.
constexpr bool converts_address_words(glslang::TOperator operation) {
  return operation == glslang::EOpConvUvec2ToPtr || operation == glslang::EOpConvPtrToUvec2;
}

constexpr category unary_category(glslang::TOperator operation) {
  using namespace glslang;
  if (within(operation, EOpNegative, EOpBitwiseNot)) {
    return category::unary;
  }
  if (within(operation, EOpPostIncrement, EOpPreDecrement)) {
    return category::increment;
  }
  if (is_conversion(operation) || is_constructor(operation) || operation == EOpCopyObject) {
    return converts_address_words(operation) ? category::intrinsic : category::construct;
  }
  if (operation == dereference_operator) {
    return category::dereference;
  }
  return operation == EOpDeclare ? category::opaque : category::intrinsic;
}

constexpr category binary_category(glslang::TOperator operation) {
  using namespace glslang;
  switch (operation) {
    case EOpAssign:
      return category::assignment;
    case EOpIndexDirect:
    case EOpIndexIndirect:
      return category::index;
    case EOpIndexDirectStruct:
      return category::member;
    case EOpVectorSwizzle:
      return category::swizzle;
    case EOpLogicalAnd:
      return category::logical_and;
    case EOpLogicalOr:
      return category::logical_or;
    default:
      return within(operation, EOpAddAssign, EOpRightShiftAssign) ? category::compound_assignment
                                                                  : category::binary;
  }
}

constexpr category aggregate_category(glslang::TOperator operation) {
  using namespace glslang;
  switch (operation) {
    case EOpNull:
    case EOpSequence:
    case EOpScope:
      return category::block;
    case EOpFunction:
      return category::function;
    case EOpFunctionCall:
      return category::call;
    case EOpComma:
      return category::comma;
    default:
      return is_constructor(operation) ? category::construct : category::intrinsic;
  }
}

constexpr category branch_category(glslang::TOperator flow) {
  using namespace glslang;
  switch (flow) {
    case EOpReturn:
      return category::return_;
    case EOpBreak:
      return category::break_;
    case EOpContinue:
      return category::continue_;
    case EOpCase:
    case EOpDefault:
      return category::case_clause;
    case EOpDemote:
      return category::opaque;  // Unlike the others, it does not end the invocation.
    default:
      return category::discard;
  }
}

// Whether a built-in that samples a texture finds its level from the neighbouring invocations.
constexpr bool has_implicit_level(glslang::TOperator operation) {
  using namespace glslang;
  switch (operation) {
    case EOpTexture:
    case EOpTextureProj:
    case EOpTextureOffset:
    case EOpTextureProjOffset:
    case EOpTextureClamp:
    case EOpTextureOffsetClamp:
    case EOpTextureQueryLod:
    case EOpSparseTexture:
    case EOpSparseTextureOffset:
    case EOpSparseTextureClamp:
    case EOpSparseTextureOffsetClamp:
      return true;
    default:
      return false;
  }
}

constexpr intrinsic_effect effect_of(glslang::TOperator operation) {
  using namespace glslang;
  const auto in = [&](TOperator first, TOperator last) { return within(operation, first, last); };
  if (in(EOpAdd, EOpMid3) || in(EOpMatrixTimesMatrix, EOpTranspose) || in(EOpAny, EOpAll) ||
      in(EOpAddCarry, EOpMul32x16) || in(EOpArrayLength, EOpImageQuerySamples) ||
      in(EOpTextureQueryLevels, EOpTextureQuerySamples) || operation == EOpTextureQuerySize ||
      is_interpolation(operation) || converts_address_words(operation)) {
    return intrinsic_effect::none;
  }
  if (in(EOpBarrier, EOpGroupMemoryBarrier) ||
      in(EOpSubgroupBarrier, EOpSubgroupMemoryBarrierShared) ||
      in(EOpAtomicAdd, EOpAtomicCounterCompSwap) || in(EOpImageAtomicAdd, EOpImageAtomicStore) ||
      operation == EOpImageStore || operation == EOpImageStoreLod) {
    return intrinsic_effect::writes_shared;
  }
  if (in(EOpDPdx, EOpFwidthCoarse) || in(EOpBallot, EOpSubgroupGuardStop) ||
      has_implicit_level(operation)) {
    return intrinsic_effect::collective;
  }
  const bool reads =
      in(EOpImageGuardBegin, EOpTextureGuardEnd) || operation == EOpIsHelperInvocation;
  return reads ? intrinsic_effect::reads_shared : intrinsic_effect::unknown;
}

}  // namespace heddle::glsl::detail
