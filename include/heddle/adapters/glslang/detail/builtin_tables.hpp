// What each of glslang's operators is in WGSL's terms. host/types.hpp explains the formulas.
#pragma once

#include <string_view>

#include <glslang/Include/intermediate.h>

#include <heddle/host/builtin_function.hpp>
#include <heddle/host/operators.hpp>

namespace heddle::glsl::detail {

using enum glslang::TOperator;

template <class Meaning>
struct row {
  glslang::TOperator operation;
  Meaning meaning;
};

inline constexpr row<unary_operator> unary_operators[] = {
    {EOpNegative, unary_operator::negate},
    {EOpBitwiseNot, unary_operator::complement},
    {EOpLogicalNot, unary_operator::logical_not},
    {EOpVectorLogicalNot, unary_operator::logical_not},
};

inline constexpr row<binary_operator> binary_operators[] = {
    {EOpAdd, binary_operator::add},
    {EOpAddAssign, binary_operator::add},
    {EOpPreIncrement, binary_operator::add},
    {EOpPostIncrement, binary_operator::add},
    {EOpSub, binary_operator::subtract},
    {EOpSubAssign, binary_operator::subtract},
    {EOpPreDecrement, binary_operator::subtract},
    {EOpPostDecrement, binary_operator::subtract},
    {EOpMul, binary_operator::multiply},
    {EOpMulAssign, binary_operator::multiply},
    {EOpVectorTimesScalar, binary_operator::multiply},
    {EOpVectorTimesScalarAssign, binary_operator::multiply},
    {EOpVectorTimesMatrix, binary_operator::multiply},
    {EOpVectorTimesMatrixAssign, binary_operator::multiply},
    {EOpMatrixTimesVector, binary_operator::multiply},
    {EOpMatrixTimesScalar, binary_operator::multiply},
    {EOpMatrixTimesScalarAssign, binary_operator::multiply},
    {EOpMatrixTimesMatrix, binary_operator::multiply},
    {EOpMatrixTimesMatrixAssign, binary_operator::multiply},
    {EOpDiv, binary_operator::divide},
    {EOpDivAssign, binary_operator::divide},
    {EOpMod, binary_operator::remainder},
    {EOpModAssign, binary_operator::remainder},
    {EOpAnd, binary_operator::bit_and},
    {EOpAndAssign, binary_operator::bit_and},
    {EOpInclusiveOr, binary_operator::bit_or},
    {EOpInclusiveOrAssign, binary_operator::bit_or},
    {EOpExclusiveOr, binary_operator::bit_xor},
    {EOpExclusiveOrAssign, binary_operator::bit_xor},
    {EOpLogicalXor, binary_operator::bit_xor},
    {EOpLeftShift, binary_operator::shift_left},
    {EOpLeftShiftAssign, binary_operator::shift_left},
    {EOpRightShift, binary_operator::shift_right},
    {EOpRightShiftAssign, binary_operator::shift_right},
    {EOpEqual, binary_operator::equal},
    {EOpNotEqual, binary_operator::not_equal},
    {EOpLessThan, binary_operator::less},
    {EOpLessThanEqual, binary_operator::less_equal},
    {EOpGreaterThan, binary_operator::greater},
    {EOpGreaterThanEqual, binary_operator::greater_equal},
};

// These differ from WGSL's at most in the mixes of types that the import evens out.
inline constexpr row<builtin_function> same_functions[] = {
    {EOpRadians, builtin_function::radians},
    {EOpDegrees, builtin_function::degrees},
    {EOpSin, builtin_function::sin},
    {EOpCos, builtin_function::cos},
    {EOpTan, builtin_function::tan},
    {EOpAsin, builtin_function::asin},
    {EOpAcos, builtin_function::acos},
    {EOpSinh, builtin_function::sinh},
    {EOpCosh, builtin_function::cosh},
    {EOpTanh, builtin_function::tanh},
    {EOpAsinh, builtin_function::asinh},
    {EOpAcosh, builtin_function::acosh},
    {EOpAtanh, builtin_function::atanh},
    {EOpPow, builtin_function::pow},
    {EOpExp, builtin_function::exp},
    {EOpLog, builtin_function::log},
    {EOpExp2, builtin_function::exp2},
    {EOpLog2, builtin_function::log2},
    {EOpSqrt, builtin_function::sqrt},
    {EOpInverseSqrt, builtin_function::inverse_sqrt},
    {EOpAbs, builtin_function::abs},
    {EOpSign, builtin_function::sign},
    {EOpFloor, builtin_function::floor},
    {EOpTrunc, builtin_function::trunc},
    {EOpRound, builtin_function::round},
    {EOpRoundEven, builtin_function::round},
    {EOpCeil, builtin_function::ceil},
    {EOpFract, builtin_function::fract},
    {EOpMin, builtin_function::min},
    {EOpMax, builtin_function::max},
    {EOpClamp, builtin_function::clamp},
    {EOpMix, builtin_function::mix},
    {EOpStep, builtin_function::step},
    {EOpSmoothStep, builtin_function::smoothstep},
    {EOpFloatBitsToInt, builtin_function::bitcast},
    {EOpFloatBitsToUint, builtin_function::bitcast},
    {EOpIntBitsToFloat, builtin_function::bitcast},
    {EOpUintBitsToFloat, builtin_function::bitcast},
    {EOpFloat16BitsToInt16, builtin_function::bitcast},
    {EOpFloat16BitsToUint16, builtin_function::bitcast},
    {EOpInt16BitsToFloat16, builtin_function::bitcast},
    {EOpUint16BitsToFloat16, builtin_function::bitcast},
    {EOpPackInt2x32, builtin_function::bitcast},
    {EOpUnpackInt2x32, builtin_function::bitcast},
    {EOpPackUint2x32, builtin_function::bitcast},
    {EOpUnpackUint2x32, builtin_function::bitcast},
    {EOpPackFloat2x16, builtin_function::bitcast},
    {EOpUnpackFloat2x16, builtin_function::bitcast},
    {EOpPackInt2x16, builtin_function::bitcast},
    {EOpUnpackInt2x16, builtin_function::bitcast},
    {EOpPackUint2x16, builtin_function::bitcast},
    {EOpUnpackUint2x16, builtin_function::bitcast},
    {EOpPackInt4x16, builtin_function::bitcast},
    {EOpUnpackInt4x16, builtin_function::bitcast},
    {EOpPackUint4x16, builtin_function::bitcast},
    {EOpUnpackUint4x16, builtin_function::bitcast},
    {EOpPack16, builtin_function::bitcast},
    {EOpPack32, builtin_function::bitcast},
    {EOpPack64, builtin_function::bitcast},
    {EOpUnpack32, builtin_function::bitcast},
    {EOpUnpack16, builtin_function::bitcast},
    {EOpUnpack8, builtin_function::bitcast},
    {EOpConvUvec2ToPtr, builtin_function::bitcast},
    {EOpConvPtrToUvec2, builtin_function::bitcast},
    {EOpBitfieldExtract, builtin_function::extract_bits},
    {EOpBitfieldInsert, builtin_function::insert_bits},
    {EOpFma, builtin_function::fma},
    {EOpLdexp, builtin_function::ldexp},
    {EOpPackSnorm2x16, builtin_function::pack2x16snorm},
    {EOpPackUnorm2x16, builtin_function::pack2x16unorm},
    {EOpPackSnorm4x8, builtin_function::pack4x8snorm},
    {EOpPackUnorm4x8, builtin_function::pack4x8unorm},
    {EOpPackHalf2x16, builtin_function::pack2x16float},
    {EOpUnpackSnorm2x16, builtin_function::unpack2x16snorm},
    {EOpUnpackUnorm2x16, builtin_function::unpack2x16unorm},
    {EOpUnpackSnorm4x8, builtin_function::unpack4x8snorm},
    {EOpUnpackUnorm4x8, builtin_function::unpack4x8unorm},
    {EOpUnpackHalf2x16, builtin_function::unpack2x16float},
    {EOpLength, builtin_function::length},
    {EOpDistance, builtin_function::distance},
    {EOpDot, builtin_function::dot},
    {EOpCross, builtin_function::cross},
    {EOpNormalize, builtin_function::normalize},
    {EOpFaceForward, builtin_function::face_forward},
    {EOpReflect, builtin_function::reflect},
    {EOpRefract, builtin_function::refract},
    {EOpDPdx, builtin_function::dpdx},
    {EOpDPdy, builtin_function::dpdy},
    {EOpFwidth, builtin_function::fwidth},
    {EOpDPdxFine, builtin_function::dpdx_fine},
    {EOpDPdyFine, builtin_function::dpdy_fine},
    {EOpFwidthFine, builtin_function::fwidth_fine},
    {EOpDPdxCoarse, builtin_function::dpdx_coarse},
    {EOpDPdyCoarse, builtin_function::dpdy_coarse},
    {EOpFwidthCoarse, builtin_function::fwidth_coarse},
    {EOpDeterminant, builtin_function::determinant},
    {EOpTranspose, builtin_function::transpose},
    {EOpAny, builtin_function::any},
    {EOpAll, builtin_function::all},
    {EOpBitFieldReverse, builtin_function::reverse_bits},
    {EOpBarrier, builtin_function::workgroup_barrier},
    {EOpAtomicAdd, builtin_function::atomic_add},
    {EOpAtomicMin, builtin_function::atomic_min},
    {EOpAtomicMax, builtin_function::atomic_max},
    {EOpAtomicAnd, builtin_function::atomic_and},
    {EOpAtomicOr, builtin_function::atomic_or},
    {EOpAtomicXor, builtin_function::atomic_xor},
    {EOpAtomicExchange, builtin_function::atomic_exchange},
    {EOpAtomicCompSwap, builtin_function::atomic_compare_exchange_weak},
    {EOpSubgroupElect, builtin_function::subgroup_elect},
    {EOpSubgroupAll, builtin_function::subgroup_all},
    {EOpSubgroupAny, builtin_function::subgroup_any},
    {EOpSubgroupBroadcast, builtin_function::subgroup_broadcast},
    {EOpSubgroupBroadcastFirst, builtin_function::subgroup_broadcast_first},
    {EOpSubgroupBallot, builtin_function::subgroup_ballot},
    {EOpSubgroupShuffle, builtin_function::subgroup_shuffle},
    {EOpSubgroupShuffleXor, builtin_function::subgroup_shuffle_xor},
    {EOpSubgroupShuffleUp, builtin_function::subgroup_shuffle_up},
    {EOpSubgroupShuffleDown, builtin_function::subgroup_shuffle_down},
    {EOpSubgroupAdd, builtin_function::subgroup_add},
    {EOpSubgroupMul, builtin_function::subgroup_mul},
    {EOpSubgroupMin, builtin_function::subgroup_min},
    {EOpSubgroupMax, builtin_function::subgroup_max},
    {EOpSubgroupAnd, builtin_function::subgroup_and},
    {EOpSubgroupOr, builtin_function::subgroup_or},
    {EOpSubgroupXor, builtin_function::subgroup_xor},
    {EOpSubgroupInclusiveAdd, builtin_function::subgroup_inclusive_add},
    {EOpSubgroupInclusiveMul, builtin_function::subgroup_inclusive_mul},
    {EOpSubgroupExclusiveAdd, builtin_function::subgroup_exclusive_add},
    {EOpSubgroupExclusiveMul, builtin_function::subgroup_exclusive_mul},
    {EOpSubgroupQuadBroadcast, builtin_function::quad_broadcast},
    {EOpSubgroupQuadSwapHorizontal, builtin_function::quad_swap_x},
    {EOpSubgroupQuadSwapVertical, builtin_function::quad_swap_y},
    {EOpSubgroupQuadSwapDiagonal, builtin_function::quad_swap_diagonal},
};

inline constexpr row<std::string_view> formulas[] = {
    {EOpMod, "$0 - $1 * floor($0 / $1)"},
    {EOpModf, "let parts = modf($0); $1 = parts.whole; parts.fract"},
    {EOpFrexp, "let parts = frexp($0); $1 = parts.exp; parts.fract"},
    {EOpIsNan, "(bits(f32($0)) & 2147483647u) > 2139095040u"},
    {EOpIsInf, "(bits(f32($0)) & 2147483647u) == 2139095040u"},
    {EOpVectorEqual, "$0 == $1"},
    {EOpVectorNotEqual, "$0 != $1"},
    {EOpLessThan, "$0 < $1"},
    {EOpLessThanEqual, "$0 <= $1"},
    {EOpGreaterThan, "$0 > $1"},
    {EOpGreaterThanEqual, "$0 >= $1"},
    {EOpBitCount, "countOneBits($0)"},
    {EOpFindLSB, "firstTrailingBit($0)"},
    {EOpFindMSB, "firstLeadingBit($0)"},
    {EOpAddCarry, "let sum = $0 + $1; $2 = u32(sum < $0); sum"},
    {EOpSubBorrow, "let difference = $0 - $1; $2 = u32($0 < $1); difference"},
    // No GLSL has the next two. The import makes them, of a lone barrier and of gl_SamplePosition.
    {EOpDeviceMemoryBarrier, "memoryFence()"},
    {EOpMethodGetSamplePosition, "samplePosition(u32($0))"},
    {EOpIsHelperInvocation, "isHelperInvocation()"},
    {EOpMin3, "min(min($0, $1), $2)"},
    {EOpMax3, "max(max($0, $1), $2)"},
    {EOpMid3, "max(min($0, $1), min(max($0, $1), $2))"},
    {EOpAnyInvocation, "subgroupAny($0)"},
    {EOpAllInvocations, "subgroupAll($0)"},
    {EOpAllInvocationsEqual, "subgroupAll($0) | !subgroupAny($0)"},
    {EOpSubgroupBallotBitExtract, "($0[$1 / 32u] >> $1 % 32u & 1u) != 0u"},
    {EOpArrayLength, "arrayLength(&$0)"},
    // Each of these stands beside a `barrier()`, which orders shared memory; see
    // import/statements.hpp.
    {EOpMemoryBarrier, "storageBarrier(); textureBarrier()"},
    {EOpMemoryBarrierBuffer, "storageBarrier()"},
    {EOpMemoryBarrierImage, "textureBarrier()"},
    {EOpMemoryBarrierShared, "workgroupBarrier()"},
    {EOpGroupMemoryBarrier, "storageBarrier(); textureBarrier()"},
};

inline constexpr row<std::string_view> image_atomics[] = {
    {EOpImageAtomicAdd, "Add"},
    {EOpImageAtomicMin, "Min"},
    {EOpImageAtomicMax, "Max"},
    {EOpImageAtomicAnd, "And"},
    {EOpImageAtomicOr, "Or"},
    {EOpImageAtomicXor, "Xor"},
    {EOpImageAtomicExchange, "Exchange"},
    {EOpImageAtomicCompSwap, "CompareExchange"}};

// The high word of the product of `a` and `b`, from their halves.
inline constexpr std::string_view high_product =
    "let a = bits($0); let b = bits($1);"
    "let low = (a & 65535u) * (b & 65535u);"
    "let middle = (a >> 16u) * (b & 65535u) + (low >> 16u);"
    "let other = (a & 65535u) * (b >> 16u) + (middle & 65535u);"
    "let high = (a >> 16u) * (b >> 16u) + (middle >> 16u) + (other >> 16u);";

// The inverses of matrices of 2, 3 and 4 columns, by cofactors.
inline constexpr std::string_view inverses[] = {
    "result($0[1].y, -$0[0].y, -$0[1].x, $0[0].x) * (1 / determinant($0))",
    "transpose(result(cross($0[1], $0[2]), cross($0[2], $0[0]), cross($0[0], $0[1])))"
    " * (1 / determinant($0))",
    "let a = $0[0]; let b = $0[1]; let c = $0[2]; let d = $0[3];"
    "let s = cross(a.xyz, b.xyz); let t = cross(c.xyz, d.xyz);"
    "let u = a.xyz * b.w - b.xyz * a.w; let v = c.xyz * d.w - d.xyz * c.w;"
    "transpose(result(cross(b.xyz, v) + t * b.w, -dot(b.xyz, t),"
    "                 cross(v, a.xyz) - t * a.w, dot(a.xyz, t),"
    "                 cross(d.xyz, u) + s * d.w, -dot(d.xyz, s),"
    "                 cross(u, c.xyz) - s * c.w, dot(c.xyz, s))) * (1 / (dot(s, v) + dot(t, u)))"};

// glslang keeps no name for a built-in, so the likeliest to be refused have theirs here.
inline constexpr row<std::string_view> refusals[] = {
    {EOpInterpolateAtCentroid, "'interpolateAtCentroid'"},
    {EOpInterpolateAtSample, "'interpolateAtSample'"},
    {EOpInterpolateAtOffset, "'interpolateAtOffset'"},
    {EOpSubgroupBarrier, "'subgroupBarrier'"},
    {EOpSparseTexelsResident, "'sparseTexelsResidentARB'"},
    {EOpSparseTexture, "'sparseTextureARB'"},
    {EOpSparseTextureLod, "'sparseTextureLodARB'"},
    {EOpSpirvInst, "'spirv_instruction'"},
};

}  // namespace heddle::glsl::detail
