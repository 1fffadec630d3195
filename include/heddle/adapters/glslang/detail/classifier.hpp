// Tells which of glslang's classes a node is. glslang has no RTTI and no tag, only one virtual
// function for each class to ask in turn, and that would cost more than the rest of a walk.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <glslang/MachineIndependent/localintermediate.h>

#include <heddle/adapters/glslang/detail/fields.hpp>
#include <heddle/adapters/glslang/pool_scope.hpp>
#include <heddle/core/config.hpp>

namespace heddle::glsl::detail {

// The commonest come first, and those with a type before those without.
enum class node_class : std::uint32_t {
  symbol,
  binary,
  constant,
  aggregate,
  unary,
  selection,
  branch,
  loop,
  switch_,
  other
};

// Whether it is known to derive from TIntermTyped.
constexpr bool is_typed(node_class shape) {
  return shape <= node_class::selection;
}

class classifier {
 public:
  explicit classifier(const glslang::TIntermediate& unit) {
    static const tables known = find_tables(unit);
    tables_ = known;
  }

  HEDDLE_INLINE node_class operator()(const TIntermNode* node) const {
    return search(virtual_table(node), node);
  }

 private:
  using tables = std::array<const void*, static_cast<std::size_t>(node_class::other)>;

  // Objects that start with the same word have the same class. The word is only ever compared, and
  // a node that matches none, such as one of a user's derived class, is asked.
  static const void* virtual_table(const TIntermNode* node) {
    const void* table = nullptr;
    std::memcpy(static_cast<void*>(&table), static_cast<const void*>(node), sizeof table);
    return table;
  }

  // Not a loop, so that each answer is a constant that the caller's own switch folds into.
  template <std::size_t Index = 0>
  HEDDLE_INLINE node_class search(const void* table, const TIntermNode* node) const {
    if constexpr (Index == std::tuple_size_v<tables>) {
      return ask(node);
    } else {
      return table == tables_[Index] ? static_cast<node_class>(Index)
                                     : search<Index + 1>(table, node);
    }
  }

  static tables find_tables(const glslang::TIntermediate& unit) {
    using namespace glslang;
    TPoolAllocator scratch;
    const pool_scope scope(scratch);
    TIntermSymbol& symbol = *new_symbol(unit, 0, "", TType());
    const TIntermConstantUnion constant({}, TType());
    const TIntermSelection selection(nullptr, nullptr, nullptr);
    const TIntermBranch branch(EOpBreak, nullptr);
    const TIntermLoop loop(nullptr, nullptr, nullptr, true);
    const TIntermSwitch choice(nullptr, nullptr);
    return {virtual_table(&symbol),
            virtual_table(unit.addBinaryNode(EOpAdd, &symbol, &symbol, symbol.getLoc())),
            virtual_table(&constant),
            virtual_table(unit.getTreeRoot()),
            virtual_table(unit.addUnaryNode(EOpNegative, &symbol, symbol.getLoc())),
            virtual_table(&selection),
            virtual_table(&branch),
            virtual_table(&loop),
            virtual_table(&choice)};
  }

  HEDDLE_COLD HEDDLE_NOINLINE HEDDLE_PURE static node_class ask(const TIntermNode* node) {
    if (node->getAsSelectionNode() != nullptr) {
      return node_class::selection;
    }
    if (node->getAsBranchNode() != nullptr) {
      return node_class::branch;
    }
    if (node->getAsLoopNode() != nullptr) {
      return node_class::loop;
    }
    if (node->getAsSwitchNode() != nullptr) {
      return node_class::switch_;
    }
    if (node->getAsUnaryNode() != nullptr) {
      return node_class::unary;
    }
    if (node->getAsSymbolNode() != nullptr) {
      return node_class::symbol;
    }
    if (node->getAsBinaryNode() != nullptr) {
      return node_class::binary;
    }
    if (node->getAsConstantUnion() != nullptr) {
      return node_class::constant;
    }
    return node->getAsAggregate() != nullptr ? node_class::aggregate : node_class::other;
  }

  tables tables_{};
};

}  // namespace heddle::glsl::detail
