// Reaches what glslang keeps protected. Loops, switches and names have no setters, those of
// a selection refuse an untyped statement, and most getters are virtual. A derived class may name a
// protected member, and a pointer to that member works on any node of the base class.
#pragma once

#include <concepts>
#include <string_view>

#include <glslang/MachineIndependent/localintermediate.h>

namespace heddle::glsl::detail {

struct symbol_fields : glslang::TIntermSymbol {
  using TIntermSymbol::name;
};

struct binary_fields : glslang::TIntermBinary {
  using TIntermBinary::left;
  using TIntermBinary::right;
};

struct unary_fields : glslang::TIntermUnary {
  using TIntermUnary::operand;
};

struct branch_fields : glslang::TIntermBranch {
  using TIntermBranch::expression;
};

struct selection_fields : glslang::TIntermSelection {
  using TIntermSelection::condition;
  using TIntermSelection::falseBlock;
  using TIntermSelection::trueBlock;
};

struct loop_fields : glslang::TIntermLoop {
  using TIntermLoop::body;
  using TIntermLoop::terminal;
  using TIntermLoop::test;
};

struct switch_fields : glslang::TIntermSwitch {
  using TIntermSwitch::condition;
};

template <class Class, class Field>
Field& field(TIntermNode* node, Field Class::* member) {
  return static_cast<Class*>(node)->*member;
}

// From glslang 15.1 a symbol knows its stage.
template <std::same_as<glslang::TIntermSymbol> Symbol = glslang::TIntermSymbol>
Symbol* new_symbol([[maybe_unused]] const glslang::TIntermediate& unit, long long id,
                   std::string_view name, const glslang::TType& type) {
  const glslang::TString text(name.data(), name.size());
  if constexpr (requires { Symbol(id, text, unit.getStage(), type); }) {
    return new Symbol(id, text, unit.getStage(), type);
  } else {
    return new Symbol(id, text, type);
  }
}

// The right side of these is no operand, but a member's number or a swizzle's list.
constexpr bool selects_part(glslang::TOperator operation) {
  return operation == glslang::EOpIndexDirectStruct || operation == glslang::EOpVectorSwizzle;
}

inline glslang::TIntermSequence& sequence_of(TIntermNode* aggregate) {
  return static_cast<glslang::TIntermAggregate*>(aggregate)->TIntermAggregate::getSequence();
}

inline glslang::TOperator operator_of(const TIntermNode* node) {
  return static_cast<const glslang::TIntermOperator*>(node)->getOp();
}

inline const glslang::TType& type_in(const TIntermNode* typed) {
  return static_cast<const glslang::TIntermTyped*>(typed)->TIntermTyped::getType();
}

inline const glslang::TQualifier& qualifier_in(const TIntermNode* typed) {
  return type_in(typed).TType::getQualifier();
}

inline glslang::TOperator flow_of(const TIntermNode* branch) {
  return static_cast<const glslang::TIntermBranch*>(branch)->getFlowOp();
}

inline bool tests_first(const TIntermNode* loop) {
  return static_cast<const glslang::TIntermLoop*>(loop)->testFirst();
}

}  // namespace heddle::glsl::detail
