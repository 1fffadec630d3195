// Tells which of glslang's classes a node is. glslang has no RTTI and no tag, only one virtual
// function for each class to ask in turn, and that would cost more than the rest of a walk.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include <glslang/MachineIndependent/localintermediate.h>

#include <heddle/adapters/glslang/pool_scope.hpp>

namespace heddle::glsl::detail {

// The commonest come first.
enum class node_class : std::uint8_t {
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

class classifier {
 public:
  explicit classifier(const glslang::TIntermediate& unit) {
    static const std::array<const void*, 4> common = common_tables(unit);
    tables_ = common;
  }

  node_class operator()(const TIntermNode* node) const {
    const void* const table = virtual_table(node);
    if (table == tables_[0]) {
      return node_class::symbol;
    }
    if (table == tables_[1]) {
      return node_class::binary;
    }
    if (table == tables_[2]) {
      return node_class::constant;
    }
    return table == tables_[3] ? node_class::aggregate : ask(node);
  }

 private:
  // Objects that start with the same word have the same class. The word is only ever compared, and
  // a node that matches none, such as one of a user's derived class, is asked.
  static const void* virtual_table(const TIntermNode* node) {
    const void* table = nullptr;
    std::memcpy(static_cast<void*>(&table), static_cast<const void*>(node), sizeof table);
    return table;
  }

  static std::array<const void*, 4> common_tables(const glslang::TIntermediate& unit) {
    glslang::TPoolAllocator scratch;
    const pool_scope scope(scratch);
    const glslang::TType type;
    glslang::TIntermSymbol symbol(0, {}, type);
    const TIntermNode* const binary =
        unit.addBinaryNode(glslang::EOpAdd, &symbol, &symbol, symbol.getLoc());
    const glslang::TIntermConstantUnion constant({}, type);
    return {virtual_table(&symbol), virtual_table(binary), virtual_table(&constant),
            virtual_table(unit.getTreeRoot())};
  }

  // Says that asking twice gives the same answer, so that the compiler need not.
  [[gnu::noinline, gnu::pure]] static node_class ask(const TIntermNode* node) {
    if (node->getAsUnaryNode() != nullptr) {
      return node_class::unary;
    }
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

  std::array<const void*, 4> tables_{};
};

}  // namespace heddle::glsl::detail
