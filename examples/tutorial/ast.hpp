// The AST of a toy language, as it might be before its author has heard of Heddle.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include <boost/hana/define_struct.hpp>

namespace toy {

enum class Base { Void, Bool, Int };

struct Type {
  Base base = Base::Void;
  unsigned count = 0;  // Not 0 for an array.

  bool operator==(const Type&) const = default;
};

enum class Place { Local, Buffer, ThreadId };

struct Variable {
  std::string name;
  Type type;
  Place place = Place::Local;
  int binding = 0;
};

struct Position {
  int line = 0;
  int column = 0;
};

struct Expr;
struct Stmt;
using ExprPtr = std::unique_ptr<Expr>;
using StmtPtr = std::unique_ptr<Stmt>;

enum class Op { Add, Less, Assign, Index };
enum class Builtin { Barrier, Clamp };

struct Number {
  BOOST_HANA_DEFINE_STRUCT(Number, (int, value));
};
struct Use {
  BOOST_HANA_DEFINE_STRUCT(Use, (Variable*, variable));
};
struct Not {
  BOOST_HANA_DEFINE_STRUCT(Not, (ExprPtr, operand));
};
struct Binary {
  BOOST_HANA_DEFINE_STRUCT(Binary, (Op, op), (ExprPtr, left), (ExprPtr, right));
};
struct Call {
  BOOST_HANA_DEFINE_STRUCT(Call, (Builtin, function), (std::vector<ExprPtr>, arguments));
};
using ExprKind = std::variant<Number, Use, Not, Binary, Call>;
struct Expr {
  BOOST_HANA_DEFINE_STRUCT(Expr, (ExprKind, kind), (Type, type), (Position, position));
};

struct Block {
  BOOST_HANA_DEFINE_STRUCT(Block, (std::vector<StmtPtr>, statements));
};
struct Declare {
  BOOST_HANA_DEFINE_STRUCT(Declare, (Variable*, variable), (ExprPtr, value));
};
struct Evaluate {
  BOOST_HANA_DEFINE_STRUCT(Evaluate, (ExprPtr, expression));
};
struct If {
  BOOST_HANA_DEFINE_STRUCT(If, (ExprPtr, test), (Block, then), (Block, otherwise));
};
struct While {
  BOOST_HANA_DEFINE_STRUCT(While, (ExprPtr, test), (Block, body));
};
struct Break {};
struct Stmt : std::variant<Block, Declare, Evaluate, If, While, Break> {
  using variant::variant;
};

struct Kernel {
  BOOST_HANA_DEFINE_STRUCT(Kernel, (std::string, name), (Type, result),
                           (std::vector<Variable*>, parameters), (Block, body));
};
struct Program {
  BOOST_HANA_DEFINE_STRUCT(Program, (std::vector<Declare>, globals),
                           (std::vector<std::unique_ptr<Kernel>>, kernels),
                           (std::deque<Variable>, variables));
};

// 1  buffer int[8] words;
// 2  kernel main() {
// 3    words[thread_id + (1 + 2)] = 7;
// 4    if (thread_id < 4)                  or, if not `diverges`,  if (0 < 4)
// 5      barrier();
// 6  }
Program sample(bool diverges);

}  // namespace toy
