// Makes glslang's numeric types, constants and operators for the Building tier. The tree's pool
// must be current.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <span>

#include <glslang/MachineIndependent/localintermediate.h>

#include <heddle/adapters/glslang/detail/builtin_tables.hpp>
#include <heddle/adapters/glslang/detail/fields.hpp>
#include <heddle/adapters/glslang/detail/type_facts.hpp>

namespace heddle::glsl::detail {

constexpr glslang::TBasicType basic_type_for(scalar_kind scalar) {
  for (int basic = 0; scalar != scalar_kind::none && basic < glslang::EbtNumTypes; ++basic) {
    if (scalar_of(static_cast<glslang::TBasicType>(basic)) == scalar) {
      return static_cast<glslang::TBasicType>(basic);
    }
  }
  return glslang::EbtVoid;
}

// The first of glslang's operators that a table gives the meaning, or EOpNull.
template <class Meaning, std::size_t Size>
constexpr glslang::TOperator operator_meaning(const row<Meaning> (&table)[Size], Meaning meaning) {
  const auto found = std::ranges::find(table, meaning, &row<Meaning>::meaning);
  return found == std::end(table) ? EOpNull : found->operation;
}

// Which operator a bit cast is depends on its types.
constexpr glslang::TOperator operator_for_builtin(builtin_function function) {
  if (function == builtin_function::bitcast) {
    return EOpNull;
  }
  return function == builtin_function::select ? EOpMix : operator_meaning(same_functions, function);
}

inline glslang::TType* new_numeric_type(const type_facts& facts) {
  const glslang::TBasicType basic = basic_type_for(facts.scalar);
  return facts.columns == 1
             ? new glslang::TType(basic, glslang::EvqTemporary, facts.rows)
             : new glslang::TType(basic, glslang::EvqTemporary, 0, facts.columns, facts.rows);
}

inline void set_scalar(glslang::TConstUnion& scalar, glslang::TBasicType basic, double value) {
  switch (basic) {
    case glslang::EbtBool:
      return scalar.setBConst(value != 0);
    case glslang::EbtInt:
      return scalar.setIConst(static_cast<int>(value));
    case glslang::EbtUint:
      return scalar.setUConst(static_cast<unsigned>(value));
    case glslang::EbtInt8:
      return scalar.setI8Const(static_cast<signed char>(value));
    case glslang::EbtUint8:
      return scalar.setU8Const(static_cast<unsigned char>(value));
    case glslang::EbtInt16:
      return scalar.setI16Const(static_cast<short>(value));
    case glslang::EbtUint16:
      return scalar.setU16Const(static_cast<unsigned short>(value));
    case glslang::EbtInt64:
      return scalar.setI64Const(static_cast<long long>(value));
    case glslang::EbtUint64:
    case glslang::EbtReference:
      return scalar.setU64Const(static_cast<unsigned long long>(value));
    default:
      return scalar.setDConst(value);
  }
}

// Fills `values` from `next` on with the scalars of one value of the type.
inline void fill_scalars(const glslang::TType& type, std::span<const double> scalars,
                         glslang::TConstUnionArray& values, std::size_t& next) {
  const int elements = type.isArray() ? type.getCumulativeArraySize() : 1;
  for (int element = 0; element < elements; ++element) {
    if (type.isStruct()) {
      for (const glslang::TTypeLoc& member : *type.getStruct()) {
        fill_scalars(*member.type, scalars, values, next);
      }
      continue;
    }
    for (int part = 0; part < type.computeNumComponents() / elements; ++part, ++next) {
      set_scalar(values[next], type.getBasicType(), scalars.empty() ? 0 : scalars[next]);
    }
  }
}

inline glslang::TIntermTyped* new_constant(const glslang::TIntermediate& unit,
                                           const glslang::TType& type,
                                           std::span<const double> scalars) {
  glslang::TConstUnionArray values(type.computeNumComponents());
  std::size_t next = 0;
  fill_scalars(type, scalars, values, next);
  glslang::TType plain;
  plain.shallowCopy(type);
  plain.getQualifier().clear();
  return unit.addConstantUnion(values, plain, unit.getTreeRoot()->getLoc());
}

inline glslang::TIntermTyped* new_aggregate(glslang::TIntermediate& unit,
                                            glslang::TOperator operation,
                                            const glslang::TType& type,
                                            std::span<TIntermNode* const> operands) {
  TIntermNode* const near = operands.empty() ? unit.getTreeRoot() : operands.front();
  glslang::TIntermAggregate* const made = unit.makeAggregate(near->getLoc());
  made->setOperator(operation);
  made->setType(type);
  made->getQualifier().makeTemporary();
  made->getQualifier().nonUniform = type.getQualifier().nonUniform;
  made->getSequence().assign(operands.begin(), operands.end());
  return made;
}

inline glslang::TIntermTyped* converted(const glslang::TIntermediate& unit, TIntermNode* value,
                                        glslang::TBasicType basic) {
  glslang::TIntermTyped* const typed = value->getAsTyped();
  if (typed->getBasicType() == basic) {
    return typed;
  }
  // A subscript of an array of resources must stay `nonuniformEXT`.
  glslang::TIntermTyped* const result = unit.addConversion(basic, typed);
  result->getQualifier().nonUniform = typed->getQualifier().nonUniform;
  return result;
}

// A comparison of each component is a call of `lessThan` and its like.
inline glslang::TIntermTyped* new_binary(glslang::TIntermediate& unit, binary_operator meaning,
                                         const glslang::TType& type,
                                         std::span<TIntermNode* const> operands) {
  const glslang::TOperator operation = operator_meaning(binary_operators, meaning);
  const glslang::TSourceLoc& at = operands[0]->getLoc();
  if (is_comparison(meaning) && type.isVector()) {
    const glslang::TOperator each = operation == EOpEqual      ? EOpVectorEqual
                                    : operation == EOpNotEqual ? EOpVectorNotEqual
                                                               : operation;
    return new_aggregate(unit, each, type, operands);
  }
  if (!is_comparison(meaning) && type.getBasicType() == glslang::EbtBool) {
    // GLSL has no `&` or `|` on booleans.
    return converted(unit,
                     unit.addBinaryMath(operation, converted(unit, operands[0], glslang::EbtUint),
                                        converted(unit, operands[1], glslang::EbtUint), at),
                     glslang::EbtBool);
  }
  return unit.addBinaryMath(operation, operands[0]->getAsTyped(), operands[1]->getAsTyped(), at);
}

}  // namespace heddle::glsl::detail
