// Stands in for the toy language's parser.
#include <utility>

#include "ast.hpp"

namespace toy {

namespace {

constexpr Type integer{Base::Int};

ExprPtr make(ExprKind kind, Type type, Position position = {}) {
  return std::make_unique<Expr>(Expr{std::move(kind), type, position});
}

ExprPtr number(int value) {
  return make(Number{value}, integer);
}

ExprPtr use(Variable& variable, Position position) {
  return make(Use{&variable}, variable.type, position);
}

ExprPtr binary(Op op, ExprPtr left, ExprPtr right) {
  const Position position = left->position;
  return make(Binary{op, std::move(left), std::move(right)},
              op == Op::Less ? Type{Base::Bool} : integer, position);
}

void add(Block& block, Stmt statement) {
  block.statements.push_back(std::make_unique<Stmt>(std::move(statement)));
}

}  // namespace

Program sample(bool diverges) {
  Program program;
  Variable& words =
      program.variables.emplace_back(Variable{"words", {Base::Int, 8}, Place::Buffer});
  Variable& thread_id =
      program.variables.emplace_back(Variable{"thread_id", integer, Place::ThreadId});
  program.globals.push_back({&words, nullptr});
  Kernel& main = *program.kernels.emplace_back(std::make_unique<Kernel>());
  main.name = "main";

  ExprPtr index = binary(Op::Add, use(thread_id, {3, 9}), binary(Op::Add, number(1), number(2)));
  ExprPtr word = binary(Op::Index, use(words, {3, 3}), std::move(index));
  add(main.body, Evaluate{binary(Op::Assign, std::move(word), number(7))});

  If wait{binary(Op::Less, diverges ? use(thread_id, {4, 7}) : number(0), number(4)), {}, {}};
  add(wait.then, Evaluate{make(Call{Builtin::Barrier, {}}, {}, {5, 3})});
  add(main.body, std::move(wait));
  return program;
}

}  // namespace toy
