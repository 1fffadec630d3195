// The state of the interpreter.
#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "variant_tree/compiler/interpreter.hpp"
#include "variant_tree/compiler/scalar.hpp"

namespace sl {

class machine {
 public:
  explicit machine(const run_options& options) : options_(options) {}

  run_result run(const Program& program);

 private:
  struct object;

  // A scalar, or a pointer, whose `number` is an offset.
  struct cell {
    scalar number{};
    object* target = nullptr;
    std::uint32_t life = 0;
    bool is_set = true;
  };

  using value = std::vector<cell>;
  using offsets = std::vector<std::size_t>;

  // There is no recursion, so each variable has one. `life` counts the times that it has died.
  struct object {
    const Symbol* variable = nullptr;
    value cells;
    std::uint32_t life = 0;
    bool in_scope = false;
  };

  // Its cells are listed, because those of a swizzle need not be in a row.
  struct place {
    object* target = nullptr;
    offsets cells;
  };

  enum class flow : std::uint8_t { next, broke, continued, returned };

  // memory.cpp
  static value zero_of(const Type& type);
  void define(const Symbol& variable, value initial);
  void declare(const Declarator& variable);
  void leave_scope(std::size_t mark);
  place locate(const Expr& item);
  place locate_variable(const Symbol& variable, Loc where);
  place follow(const Expr& pointer, Loc where);
  offsets select(const Expr& access);
  static value copy_of(const place& from);
  static value load(const place& from, Loc where);
  void store(const place& to, const value& stored, Loc where);
  value read(const Expr& item);

  // execute.cpp
  void descend(Loc where);
  flow execute(const Stmt& item);
  flow execute(const Block& node);
  flow execute(const Decl& node);
  flow execute(const ExprStmt& node);
  flow execute(const If& node);
  flow execute(const For& node);
  flow execute(const While& node);
  flow execute(const Switch& node);
  flow execute(const Return& node);
  static flow execute(const Break& /*node*/) { return flow::broke; }
  static flow execute(const Continue& /*node*/) { return flow::continued; }
  flow repeat(const Expr* condition, const Block& body, const Expr* step);
  value invoke(const Function& function, std::vector<value>& arguments, Loc where);

  // evaluate.cpp
  std::size_t nth(std::size_t step, std::size_t count) const;
  bool holds(const Expr& condition);
  static value combine(BinOp operation, const value& left, const value& right, Loc where);
  value evaluate(const Expr& item);
  std::vector<value> evaluate_all(const std::vector<ExprP>& operands);
  static value evaluate(const Literal& node, const Expr& /*item*/) { return {{node.value}}; }
  value evaluate(const Unary& node, const Expr& item);
  value evaluate(const Binary& node, const Expr& item);
  value evaluate(const Assign& node, const Expr& item);
  value evaluate(const Ternary& node, const Expr& item);
  value evaluate(const Call& node, const Expr& item);
  value evaluate(const BuiltinCall& node, const Expr& item);
  value evaluate(const Construct& node, const Expr& item);
  value evaluate(const VarRef& /*node*/, const Expr& item) { return read(item); }
  value evaluate(const Swizzle& /*node*/, const Expr& item) { return read(item); }
  value evaluate(const Index& /*node*/, const Expr& item) { return read(item); }
  value evaluate(const Member& /*node*/, const Expr& item) { return read(item); }

  run_options options_;
  std::unordered_map<const Symbol*, object> objects_;
  std::unordered_set<const Function*> running_;
  std::vector<object*> in_scope_;
  value returned_;
  run_result result_;
  Loc statement_;  // Of the one that started last.
  std::size_t depth_ = 0;
  std::size_t loop_passes_ = 0;
};

}  // namespace sl
