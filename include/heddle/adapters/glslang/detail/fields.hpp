// Reaches what glslang keeps protected. Loops, switches and names have no setters, those of
// a selection refuse an untyped statement, and most getters are virtual. A derived class may name a
// protected member, and a pointer to that member works on any node of the base class.
#pragma once

#include <cstddef>
#include <cstring>

#include <glslang/Include/intermediate.h>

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

// Reads one of a run of pointers to nodes. The operands of a binary node, and the three parts of a
// selection, are members declared one after another. A node has one base, at its own address.
inline TIntermNode* pointer_at(const void* first, std::size_t index) {
  TIntermNode* pointer = nullptr;
  std::memcpy(static_cast<void*>(&pointer),
              static_cast<const std::byte*>(first) + index * sizeof(void*), sizeof(void*));
  return pointer;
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

inline glslang::TOperator flow_of(const TIntermNode* branch) {
  return static_cast<const glslang::TIntermBranch*>(branch)->getFlowOp();
}

inline bool tests_first(const TIntermNode* loop) {
  return static_cast<const glslang::TIntermLoop*>(loop)->testFirst();
}

}  // namespace heddle::glsl::detail
