// The work of every traversal that is timed, written as Heddle's policies and by hand.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include <heddle/ast/module.hpp>

namespace benchmarks {

namespace ast = heddle::ast;

// Reads the payloads of four kinds of node, which are about two thirds of a shader.
struct census {
  std::size_t symbols = 0;
  std::size_t products = 0;
  std::size_t members = 0;
  std::size_t callees = 0;

  void enter(const ast::reference& node) { symbols += node.symbol.index(); }
  void enter(const ast::binary& node) {
    products += node.operation == heddle::binary_operator::multiply ? 1 : 0;
  }
  void enter(const ast::member_access& node) { members += node.member; }
  void enter(const ast::call& node) { callees += node.callee.index(); }

  std::size_t total() const { return symbols + products + members + callees; }
};

// Each of these returns the census's total.

// Recursion, with each kind's number of operands written out. A deep tree overflows its stack.
std::size_t by_recursive_switch(const ast::module& tree);

// A loop over a list of waiting nodes, which the caller keeps so that no run allocates.
std::size_t by_iterative_switch(const ast::module& tree, std::vector<ast::node_id>& waiting);

// The same shape as classes on the heap, with `accept` and `visit`.
class visitor;

struct object {
  virtual ~object() = default;
  virtual void accept(visitor& guest) const = 0;
};

std::unique_ptr<object> as_objects(const ast::module& tree, ast::node_id id);
std::size_t by_virtual_visitor(const object& root);

// The census of calls alone.
std::size_t calls_by_virtual_visitor(const object& root);

}  // namespace benchmarks
