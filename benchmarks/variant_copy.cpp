// Copies the shape of a module into the variant tree. What that lacks becomes its nearest node.
#include <utility>

#include "variant_census.hpp"

namespace benchmarks {
namespace {

namespace ast = heddle::ast;
using ast::kind_of;
using ast::node_id;
using namespace sl;

struct copier {
  const ast::module& tree;

  ExprP operand(node_id id, std::size_t slot) const { return expression(tree.child(id, slot)); }

  std::vector<ExprP> operands(node_id id) const {
    std::vector<ExprP> all;
    for (const node_id child : tree.children(id)) {
      all.push_back(expression(child));
    }
    return all;
  }

  decltype(Expr::node) operation(node_id id) const {
    const ast::node& item = tree[id];
    switch (item.kind()) {
      case kind_of<ast::literal>:
        return Literal{1};
      case kind_of<ast::reference>:
        return VarRef{};
      case kind_of<ast::member_access>:
        return Member{operand(id, 0), static_cast<int>(item.as<ast::member_access>().member)};
      case kind_of<ast::swizzle>:
        return Swizzle{operand(id, 0), {}};
      case kind_of<ast::index_access>:
        return Index{operand(id, 0), operand(id, 1)};
      case kind_of<ast::binary>:
        return Binary{BinOp::Mul, operand(id, 0), operand(id, 1)};
      case kind_of<ast::assignment>:
      case kind_of<ast::compound_assignment>:
        return Assign{{}, operand(id, 0), operand(id, 1)};
      case kind_of<ast::unary>:
        return Unary{UnOp::Neg, operand(id, 0)};
      case kind_of<ast::call>:
        return Call{nullptr, operands(id)};
      case kind_of<ast::intrinsic>:
        return BuiltinCall{Builtin::Min, operands(id)};
      default:
        return Construct{operands(id)};
    }
  }

  ExprP expression(node_id id) const {
    return id ? std::make_unique<Expr>(Expr{operation(id), {}, {}}) : nullptr;
  }

  Block block(node_id id) const {
    Block made;
    for (const node_id child : tree[id].is<ast::block>() ? tree.children(id) : std::span(&id, 1)) {
      if (child) {
        made.stmts.push_back(std::make_unique<Stmt>(Stmt{statement(child), {}}));
      }
    }
    return made;
  }

  Switch clauses(node_id id) const {
    Switch made{operand(id, 0), {}};
    for (const node_id clause : tree.children(id).subspan(1)) {
      made.cases.push_back({{}, false, block(tree.children(clause).back())});
    }
    return made;
  }

  decltype(Stmt::node) statement(node_id id) const {
    switch (tree[id].kind()) {
      case kind_of<ast::block>:
        return block(id);
      case kind_of<ast::declaration>: {
        Decl made;
        made.vars.push_back({nullptr, operand(id, 0)});
        return made;
      }
      case kind_of<ast::branch>:
        return If{operand(id, 0), block(tree.child(id, 1)),
                  tree.child(id, 2) ? std::optional(block(tree.child(id, 2))) : std::nullopt};
      case kind_of<ast::loop>:
        return While{operand(id, 1), block(tree.child(id, 2))};
      case kind_of<ast::switch_statement>:
        return clauses(id);
      case kind_of<ast::return_statement>:
        return Return{operand(id, 0)};
      case kind_of<ast::break_statement>:
        return Break{};
      default:
        return ExprStmt{expression(id)};
    }
  }
};

}  // namespace

Program as_variants(const ast::module& tree) {
  Program program;
  for (const node_id item : tree.children(tree.root)) {
    if (tree[item].is<ast::function>()) {
      program.functions.push_back(std::make_unique<Function>(
          Function{{}, {}, {}, copier{tree}.block(tree.child(item, 0))}));
    }
  }
  return program;
}

}  // namespace benchmarks
