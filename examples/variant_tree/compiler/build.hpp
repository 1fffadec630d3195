// Builds a program. Each expression gets its type from its operands, which are not checked.
#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "variant_tree/compiler/ast.hpp"

namespace sl {

// The program owns the symbol. Nothing declares it yet.
Symbol* add_symbol(Program& program, Symbol symbol);
Type add_struct(Program& program, std::string name,
                std::vector<std::pair<std::string, Type>> fields);
Function* add_function(Program& program, Function function);

template <std::convertible_to<decltype(Expr::node)> Node>
ExprP make_expression(Node node, const Type& type) {
  return std::make_unique<Expr>(Expr{std::move(node), type, {}});
}

template <std::convertible_to<decltype(Stmt::node)> Node>
StmtP make_statement(Node node) {
  return std::make_unique<Stmt>(Stmt{std::move(node), {}});
}

// A braced list cannot move its elements.
template <std::movable First, std::same_as<First>... Rest>
std::vector<First> list_of(First first, Rest... rest) {
  std::vector<First> items;
  items.push_back(std::move(first));
  (items.push_back(std::move(rest)), ...);
  return items;
}

ExprP literal(decltype(Literal::value) value);
ExprP refer_to(Symbol* symbol);
ExprP unary(UnOp operation, ExprP operand);
ExprP binary(BinOp operation, ExprP left, ExprP right);
ExprP assign(ExprP target, ExprP value, std::optional<BinOp> operation = {});
ExprP call(Function* callee, std::vector<ExprP> arguments = {});
ExprP call(Builtin function, std::vector<ExprP> arguments = {});
ExprP construct(const Type& type, std::vector<ExprP> arguments = {});
ExprP swizzle(ExprP vector, std::vector<int> lanes);
ExprP subscript(ExprP whole, ExprP index);
ExprP member(ExprP record, int field);

StmtP declare(Symbol* symbol, ExprP initialiser = {});
StmtP perform(ExprP effect);

}  // namespace sl
