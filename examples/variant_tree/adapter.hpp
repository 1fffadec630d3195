// All that Heddle needs to know of the variant tree: a table of its structs, and what its symbols
// and types are.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/adapters/described.hpp>

#include "variant_tree/compiler/ast.hpp"

namespace variant_tree {

using namespace sl;
using namespace heddle;
using namespace heddle::table;

inline constexpr operator_case<BinOp> operators[] = {
    {BinOp::Add, binary_operator::add},      {BinOp::Sub, binary_operator::subtract},
    {BinOp::Mul, binary_operator::multiply}, {BinOp::Div, binary_operator::divide},
    {BinOp::Lt, binary_operator::less},      {BinOp::Eq, binary_operator::equal},
    {BinOp::And, category::logical_and},     {BinOp::Or, category::logical_or}};

inline constexpr storage_case<Storage> storages[] = {
    {Storage::Local, storage::local},
    {Storage::Const, read_only},
    {Storage::In, passing::value},
    {Storage::InOut, passing::inout},
    {Storage::Private, storage::invocation},
    {Storage::Shared, storage::workgroup},
    {Storage::Uniform, storage::uniform},
    {Storage::Buffer, storage::device},
    {Storage::ThreadId, builtin_value::local_invocation_index}};

inline constexpr auto structs = describe<Program>(
    {.cases_fall_through = false},
    wrapper<Expr>(&Expr::node).typed(&Expr::type).located(&Expr::loc),
    wrapper<Stmt>(&Stmt::node).located(&Stmt::loc),
    variable<Symbol>(&Symbol::name, &Symbol::type, &Symbol::storage, storages)
        .bound_at(&Symbol::binding),
    node<Program>(category::module, &Program::globals, &Program::functions),
    node<Function>(category::function, &Function::body).named(&Function::name, &Function::ret),
    node<Declarator>(category::declaration, &Declarator::init).naming(&Declarator::sym),
    node<Decl>(category::group, &Decl::vars), node<Block>(category::block, &Block::stmts),
    node<ExprStmt>(category::expression_statement, &ExprStmt::expr),
    node<If>(category::branch, &If::cond, &If::then, &If::otherwise),
    node<For>(category::loop, &For::init, &For::cond, &For::body, &For::step),
    node<While>(category::loop, absent, &While::cond, &While::body, absent),
    node<Switch>(category::switch_, &Switch::selector, &Switch::cases),
    node<Case>(category::case_clause, &Case::labels, &Case::body).default_if(&Case::is_default),
    node<Return>(category::return_, &Return::value), node<Break>(category::break_),
    node<Continue>(category::continue_), node<Literal>(category::literal).value(&Literal::value),
    node<VarRef>(category::reference).naming(&VarRef::sym),
    node<Member>(category::member, &Member::base).field(&Member::field),
    node<Index>(category::index, &Index::base, &Index::index),
    node<Swizzle>(category::swizzle, &Swizzle::base).lanes(&Swizzle::lanes),
    node<Construct>(category::construct, &Construct::args),
    node<Ternary>(category::conditional, &Ternary::cond, &Ternary::yes, &Ternary::no),
    node<Call>(category::call, &Call::args).naming(&Call::callee),
    node<Binary>(&Binary::lhs, &Binary::rhs).with(&Binary::op, operators),
    node<Assign>(category::compound_assignment, &Assign::target, &Assign::value)
        .with(&Assign::op, operators),
    node<Unary>(&Unary::operand)
        .with(&Unary::op, {{UnOp::Neg, unary_operator::negate},
                           {UnOp::Not, unary_operator::logical_not},
                           {UnOp::PostInc, post_increment},
                           {UnOp::AddrOf, category::address_of},
                           {UnOp::Deref, category::dereference}}),
    node<BuiltinCall>(&BuiltinCall::args)
        .with(&BuiltinCall::fn, {{Builtin::Barrier, builtin_function::workgroup_barrier},
                                 {Builtin::Min, builtin_function::min},
                                 {Builtin::Max, builtin_function::max},
                                 {Builtin::Clamp, builtin_function::clamp}}));

// With the table, this is enough for `validate` and `uniformity`.
struct functions_and_types {
  using type = Type;
  using enum scalar_kind;
  static constexpr std::array scalars{none, boolean, i32, u32, f32, none};

  static std::vector<Symbol*>& parameters(Function* f) { return f->params; }
  static entry_point_facts describe_entry_point(Function* f) {
    return {f->entry ? shader_stage::compute : shader_stage::none};
  }

  static type_facts describe_type(const Type& t) {
    if (t.ptr || t.array != 0) {
      return t.ptr ? type_facts{type_family::pointer} : array_facts(std::size_t(t.array));
    }
    return t.def != nullptr ? struct_facts(t.def->sym.name, t.def->fields.size())
                            : numeric_facts(scalars[std::size_t(t.base)], t.width);
  }

  static Type make_type(const type_facts& t, Type part) {
    const bool ptr = t.family == type_family::pointer;
    const Type derived{part.base, part.width, ptr ? part.array : int(t.count), part.def, ptr};
    const auto base = Base(std::ranges::find(scalars, t.scalar) - scalars.begin());
    return ptr || t.count != 0 ? derived : Type{base, t.rows};
  }
};

// What the transforms and the emitters need besides.
struct everything : functions_and_types {
  Program& program;

  explicit everything(Program& whole) : program(whole) {}

  static Type part_type(Type t, std::size_t index) {
    if (t.ptr || t.array != 0) {
      return {t.base, t.width, t.ptr ? t.array : 0, t.def};
    }
    return t.def->fields[index].second;
  }

  static member_facts describe_member(const Type& t, std::size_t index) {
    return {t.def->fields[index].first};
  }

  Type make_structure(std::string_view text, std::span<const field_request<Type>> wanted) const {
    StructDef& made = *program.structs.emplace_back(new StructDef);
    made.sym = {std::string(text), {.base = Base::Struct, .def = &made}, Storage::Const};
    for (const auto& [own, held] : wanted) {
      made.fields.emplace_back(own, held);
    }
    return made.sym.type;
  }

  Symbol* make_symbol(const symbol_request<Type>& wanted) const {
    Storage where = wanted.is_mutable ? Storage::Local : Storage::Const;
    if (wanted.where == storage::parameter) {
      where = wanted.mode == passing::value ? Storage::In : Storage::InOut;
    } else if (wanted.where != storage::local) {
      where = wanted.where == storage::input ? Storage::ThreadId : Storage::Private;
    }
    return program.symbols.emplace_back(new Symbol{std::string(wanted.stem), wanted.type, where})
        .get();
  }
};

using adapter = described_adapter<structs, everything>;

}  // namespace variant_tree
