// glslang's operators and its built-in functions other than those of textures, as operations of
// host/types.hpp.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <glslang/Include/intermediate.h>

#include <heddle/adapters/glslang/detail/builtin_tables.hpp>
#include <heddle/adapters/glslang/detail/operators.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/host/types.hpp>

namespace heddle::glsl::detail {

struct builtin_call {
  const glslang::TIntermOperator* node = nullptr;
  small_stack<const glslang::TIntermTyped*> arguments{};
  bool in_fragment = false;
};

template <class Meaning, std::size_t Size>
std::optional<Meaning> look_up(const row<Meaning> (&table)[Size], glslang::TOperator operation) {
  const auto found = std::ranges::find(table, operation, &row<Meaning>::operation);
  return found == std::end(table) ? std::nullopt : std::optional(found->meaning);
}

inline operation operator_for(glslang::TOperator own) {
  if (const auto unary = look_up(unary_operators, own)) {
    return *unary;
  }
  if (const auto binary = look_up(binary_operators, own)) {
    return *binary;
  }
  return operations::unsupported{"this operator"};
}

// A matrix, from a pattern for its columns in which `#` is the column's number.
inline operation by_columns(std::string_view pattern, int count) {
  std::string text = "result(";
  for (int index = 0; index < count; ++index) {
    std::string column(pattern);
    std::ranges::replace(column, '#', static_cast<char>('0' + index));
    text += concat(column, index + 1 < count ? ", " : ")");
  }
  return operations::formula{text};
}

// The built-ins whose meaning depends on their arguments, in the cases that no table covers.
inline std::optional<operation> special_case(const builtin_call& call) {
  using namespace glslang;
  const TOperator own = call.node->getOp();
  switch (own) {
    case EOpAtan:
      return call.arguments.size() == 2 ? builtin_function::atan2 : builtin_function::atan;
    case EOpMix:
      if (call.arguments[2]->getBasicType() == EbtBool) {
        return builtin_function::select;
      }
      return std::nullopt;
    case EOpMul:  // matrixCompMult
      return by_columns("$0[#] * $1[#]", call.node->getMatrixCols());
    case EOpOuterProduct:
      return by_columns("$0 * $1[#]", call.node->getMatrixCols());
    case EOpUMulExtended:
      return operations::formula{concat(high_product, "$2 = high; $3 = a * b;")};
    case EOpIMulExtended:
      return operations::formula{concat(
          high_product, "$2 = i32(high - b * (a >> 31u) - a * (b >> 31u)); $3 = i32(a * b);")};
    case EOpSubgroupAllEqual:
      return operations::formula{
          call.arguments[0]->getBasicType() == EbtBool
              ? "subgroupAll(all(u32($0) == subgroupBroadcastFirst(u32($0))))"
              : "subgroupAll(all($0 == subgroupBroadcastFirst($0)))"};
    case EOpBarrier:
    case EOpMemoryBarrier:
      if (!call.arguments.empty()) {
        return operations::unsupported{"a barrier with a scope and semantics"};
      }
      return std::nullopt;
    case EOpMatrixInverse:
      return operations::formula{std::string(inverses[call.node->getMatrixCols() - 2])};
    default:
      break;
  }
  if (is_atomic(own) && call.arguments.size() != (own == EOpAtomicCompSwap ? 3U : 2U)) {
    return operations::unsupported{"an atomic operation with a scope and semantics"};
  }
  return std::nullopt;
}

inline operation builtin_operation(const builtin_call& call) {
  if (const std::optional<operation> special = special_case(call)) {
    return *special;
  }
  const glslang::TOperator own = call.node->getOp();
  if (const auto function = look_up(same_functions, own)) {
    return *function;
  }
  if (const auto text = look_up(formulas, own)) {
    return operations::formula{std::string(*text)};
  }
  return operations::unsupported{
      std::string(look_up(refusals, own).value_or("this built-in function"))};
}

}  // namespace heddle::glsl::detail
