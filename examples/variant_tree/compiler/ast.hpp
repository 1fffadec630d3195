// An ordinary typed shader AST, model-written. Nothing in this folder knows of Heddle.
#pragma once
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <boost/hana/adapt_struct.hpp>
#include <boost/variant2/variant.hpp>
namespace sl {
namespace v2 = boost::variant2;
enum class Base { Void, Bool, Int, UInt, Float, Struct };
struct StructDef;
struct Type {
  Base base = Base::Void;
  int width = 1;
  int array = 0;
  StructDef* def = nullptr;
  bool ptr = false;
  bool operator==(const Type&) const = default;
};
struct Loc {
  int line = 0, col = 0;
};
enum class Storage { Local, Const, In, InOut, Private, Shared, Uniform, Buffer, ThreadId };
struct Symbol {
  std::string name;
  Type type;
  Storage storage;
  int binding = 0;
};
enum class BinOp { Add, Sub, Mul, Div, Lt, Eq, And, Or };
enum class UnOp { Neg, Not, PostInc, AddrOf, Deref };
struct StructDef {
  Symbol sym;
  std::vector<std::pair<std::string, Type>> fields;
};
enum class Builtin { Barrier, Min, Max, Clamp };
struct Expr;
struct Stmt;
struct Function;
using ExprP = std::unique_ptr<Expr>;
using StmtP = std::unique_ptr<Stmt>;

struct Literal {
  v2::variant<bool, std::int32_t, std::uint32_t, float> value;
};
struct VarRef {
  Symbol* sym;
};
struct Unary {
  UnOp op;
  ExprP operand;
};
struct Binary {
  BinOp op;
  ExprP lhs, rhs;
};
struct Assign {
  std::optional<BinOp> op;
  ExprP target, value;
};
struct Ternary {
  ExprP cond, yes, no;
};
struct Call {
  Function* callee;
  std::vector<ExprP> args;
};
struct BuiltinCall {
  Builtin fn;
  std::vector<ExprP> args;
};
struct Construct {
  std::vector<ExprP> args;
};
struct Swizzle {
  ExprP base;
  std::vector<int> lanes;
};
struct Index {
  ExprP base, index;
};
struct Member {
  ExprP base;
  int field;
};
struct Expr {
  v2::variant<Literal, VarRef, Unary, Binary, Assign, Ternary, Call, BuiltinCall, Construct,
              Swizzle, Index, Member>
      node;
  Type type;
  Loc loc;
};

struct Block {
  std::vector<StmtP> stmts;
};
struct Declarator {
  Symbol* sym;
  ExprP init; /* may be null */
};
struct Decl {
  std::vector<Declarator> vars;
};
struct ExprStmt {
  ExprP expr;
};
struct If {
  ExprP cond;
  Block then;
  std::optional<Block> otherwise;
};
struct For {
  StmtP init;
  ExprP cond, step;
  Block body;
};  // any of the first three may be null
struct While {
  ExprP cond;
  Block body;
};
struct Case {
  std::vector<int> labels;
  bool is_default;
  Block body;
};  // no fallthrough
struct Switch {
  ExprP selector;
  std::vector<Case> cases;
};
struct Return {
  ExprP value;
};
struct Break {};
struct Continue {};
struct Stmt {
  v2::variant<Block, Decl, ExprStmt, If, For, While, Switch, Return, Break, Continue> node;
  Loc loc;
};
struct Function {
  std::string name;
  Type ret;
  std::vector<Symbol*> params;
  Block body;
  bool entry = false;
};
struct Program {
  std::vector<std::unique_ptr<Symbol>> symbols;
  std::vector<std::unique_ptr<StructDef>> structs;
  std::vector<Declarator> globals;
  std::vector<std::unique_ptr<Function>> functions;
};
}  // namespace sl
BOOST_HANA_ADAPT_STRUCT(sl::Literal, value);
BOOST_HANA_ADAPT_STRUCT(sl::VarRef, sym);
BOOST_HANA_ADAPT_STRUCT(sl::Unary, op, operand);
BOOST_HANA_ADAPT_STRUCT(sl::Binary, op, lhs, rhs);
BOOST_HANA_ADAPT_STRUCT(sl::Assign, op, target, value);
BOOST_HANA_ADAPT_STRUCT(sl::Ternary, cond, yes, no);
BOOST_HANA_ADAPT_STRUCT(sl::Call, callee, args);
BOOST_HANA_ADAPT_STRUCT(sl::BuiltinCall, fn, args);
BOOST_HANA_ADAPT_STRUCT(sl::Construct, args);
BOOST_HANA_ADAPT_STRUCT(sl::Swizzle, base, lanes);
BOOST_HANA_ADAPT_STRUCT(sl::Index, base, index);
BOOST_HANA_ADAPT_STRUCT(sl::Member, base, field);
BOOST_HANA_ADAPT_STRUCT(sl::Expr, node, type, loc);
BOOST_HANA_ADAPT_STRUCT(sl::Block, stmts);
BOOST_HANA_ADAPT_STRUCT(sl::Declarator, sym, init);
BOOST_HANA_ADAPT_STRUCT(sl::Decl, vars);
BOOST_HANA_ADAPT_STRUCT(sl::ExprStmt, expr);
BOOST_HANA_ADAPT_STRUCT(sl::If, cond, then, otherwise);
BOOST_HANA_ADAPT_STRUCT(sl::For, init, cond, step, body);
BOOST_HANA_ADAPT_STRUCT(sl::While, cond, body);
BOOST_HANA_ADAPT_STRUCT(sl::Case, labels, is_default, body);
BOOST_HANA_ADAPT_STRUCT(sl::Switch, selector, cases);
BOOST_HANA_ADAPT_STRUCT(sl::Return, value);
BOOST_HANA_ADAPT_STRUCT(sl::Break);
BOOST_HANA_ADAPT_STRUCT(sl::Continue);
BOOST_HANA_ADAPT_STRUCT(sl::Stmt, node, loc);
BOOST_HANA_ADAPT_STRUCT(sl::Function, name, ret, params, body, entry);
BOOST_HANA_ADAPT_STRUCT(sl::Program, symbols, globals, functions);
