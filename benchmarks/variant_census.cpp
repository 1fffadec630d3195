#include "variant_census.hpp"

#include <concepts>

#include <benchmark/benchmark.h>

#include <heddle/core/walk.hpp>

#include "variant_tree/adapter.hpp"

namespace benchmarks {
namespace {

using namespace sl;

struct expression_census {
  std::size_t total = 0;

  void enter(const VarRef& node) { total += node.sym == nullptr ? 1 : 0; }
  void enter(const Binary& node) { total += node.op == BinOp::Mul ? 1 : 0; }
  void enter(const Member& node) { total += static_cast<std::size_t>(node.field); }
  void enter(const Call& node) { total += node.args.size(); }
};

struct statement_census {
  std::size_t total = 0;

  void enter(const If& node) { total += node.otherwise ? 2 : 1; }
  void enter(const Return& node) { total += node.value ? 1 : 0; }
};

// The recursive visit that the tree's author would write.
template <class Census>
struct by_hand : Census {
  void visit(const auto& node) {
    if constexpr (requires { this->enter(node); }) {
      this->enter(node);
    }
    descend(node);
  }

  void all(const auto&... members) { (visit(members), ...); }

  template <class Node>
  void descend(const std::unique_ptr<Node>& held) {
    if (held) {
      visit(*held);
    }
  }

  template <class Item>
  void descend(const std::vector<Item>& items) {
    for (const Item& item : items) {
      visit(item);
    }
  }

  void descend(const std::optional<Block>& held) {
    if (held) {
      visit(*held);
    }
  }

  void descend(const Expr& node) {
    // Clang would see that no hook matches below, and leave out the visit that is to be timed.
    if constexpr (std::same_as<Census, statement_census>) {
      const Expr* entered = &node;
      benchmark::DoNotOptimize(entered);
    }
    v2::visit([this](const auto& kind) { this->visit(kind); }, node.node);
  }

  void descend(const Stmt& node) {
    v2::visit([this](const auto& kind) { this->visit(kind); }, node.node);
  }

  void descend(const Literal& /*node*/) {}
  void descend(const VarRef& /*node*/) {}
  void descend(const Break& /*node*/) {}
  void descend(const Continue& /*node*/) {}
  void descend(const Unary& node) { all(node.operand); }
  void descend(const Binary& node) { all(node.lhs, node.rhs); }
  void descend(const Assign& node) { all(node.target, node.value); }
  void descend(const Ternary& node) { all(node.cond, node.yes, node.no); }
  void descend(const Call& node) { all(node.args); }
  void descend(const BuiltinCall& node) { all(node.args); }
  void descend(const Construct& node) { all(node.args); }
  void descend(const Swizzle& node) { all(node.base); }
  void descend(const Index& node) { all(node.base, node.index); }
  void descend(const Member& node) { all(node.base); }
  void descend(const Block& node) { all(node.stmts); }
  void descend(const Declarator& node) { all(node.init); }
  void descend(const Decl& node) { all(node.vars); }
  void descend(const ExprStmt& node) { all(node.expr); }
  void descend(const If& node) { all(node.cond, node.then, node.otherwise); }
  void descend(const For& node) { all(node.init, node.cond, node.body, node.step); }
  void descend(const While& node) { all(node.cond, node.body); }
  void descend(const Case& node) { all(node.body); }
  void descend(const Switch& node) { all(node.selector, node.cases); }
  void descend(const Return& node) { all(node.value); }
  void descend(const Function& node) { all(node.body); }
  void descend(const Program& node) { all(node.globals, node.functions); }
};

template <class Census>
std::size_t counted_by_hand(const Program& program) {
  by_hand<Census> visitor;
  visitor.visit(program);
  return visitor.total;
}

template <class Census>
std::size_t counted_by_walk(const Program& program) {
  heddle::described_tree<variant_tree::structs, const Program> host(program);
  Census census;
  heddle::walk(host, census);
  return census.total;
}

}  // namespace

std::size_t expressions_by_hand(const Program& program) {
  return counted_by_hand<expression_census>(program);
}

std::size_t expressions_by_walk(const Program& program) {
  return counted_by_walk<expression_census>(program);
}

std::size_t statements_by_visitor(const Program& program) {
  return counted_by_hand<statement_census>(program);
}

std::size_t statements_by_walk(const Program& program) {
  return counted_by_walk<statement_census>(program);
}

}  // namespace benchmarks
