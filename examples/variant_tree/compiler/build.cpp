#include "variant_tree/compiler/build.hpp"

#include <algorithm>
#include <array>

#include "variant_tree/compiler/types.hpp"

namespace sl {

Symbol* add_symbol(Program& program, Symbol symbol) {
  return program.symbols.emplace_back(std::make_unique<Symbol>(std::move(symbol))).get();
}

Type add_struct(Program& program, std::string name,
                std::vector<std::pair<std::string, Type>> fields) {
  StructDef& made = *program.structs.emplace_back(std::make_unique<StructDef>());
  made.sym = {std::move(name), {.base = Base::Struct, .def = &made}, Storage::Const};
  made.fields = std::move(fields);
  return made.sym.type;
}

Function* add_function(Program& program, Function function) {
  return program.functions.emplace_back(std::make_unique<Function>(std::move(function))).get();
}

ExprP literal(decltype(Literal::value) value) {
  constexpr std::array by_alternative{Base::Bool, Base::Int, Base::UInt, Base::Float};
  return make_expression(Literal{value}, {by_alternative[value.index()]});
}

ExprP refer_to(Symbol* symbol) {
  return make_expression(VarRef{symbol}, symbol->type);
}

ExprP unary(UnOp operation, ExprP operand) {
  Type type = operand->type;
  if (operation == UnOp::AddrOf) {
    type = pointer_to(type);
  } else if (operation == UnOp::Deref) {
    type = element_of(type);
  }
  return make_expression(Unary{operation, std::move(operand)}, type);
}

ExprP binary(BinOp operation, ExprP left, ExprP right) {
  const bool compares = operation == BinOp::Lt || operation == BinOp::Eq;
  const int width = left->type.ptr ? 1 : std::max(left->type.width, right->type.width);
  const Type type{compares ? Base::Bool : left->type.base, width};
  return make_expression(Binary{operation, std::move(left), std::move(right)}, type);
}

ExprP assign(ExprP target, ExprP value, std::optional<BinOp> operation) {
  const Type type = target->type;
  return make_expression(Assign{operation, std::move(target), std::move(value)}, type);
}

ExprP call(Function* callee, std::vector<ExprP> arguments) {
  return make_expression(Call{callee, std::move(arguments)}, callee->ret);
}

ExprP call(Builtin function, std::vector<ExprP> arguments) {
  const Type type = arguments.empty() ? Type{} : arguments[0]->type;
  return make_expression(BuiltinCall{function, std::move(arguments)}, type);
}

ExprP construct(const Type& type, std::vector<ExprP> arguments) {
  return make_expression(Construct{std::move(arguments)}, type);
}

ExprP swizzle(ExprP vector, std::vector<int> lanes) {
  const Type type{vector->type.base, static_cast<int>(lanes.size())};
  return make_expression(Swizzle{std::move(vector), std::move(lanes)}, type);
}

ExprP subscript(ExprP whole, ExprP index) {
  const Type type = element_of(whole->type);
  return make_expression(Index{std::move(whole), std::move(index)}, type);
}

ExprP member(ExprP record, int field) {
  const Type type = field_type(record->type, field);
  return make_expression(Member{std::move(record), field}, type);
}

StmtP declare(Symbol* symbol, ExprP initialiser) {
  return make_statement(Decl{list_of(Declarator{symbol, std::move(initialiser)})});
}

StmtP perform(ExprP effect) {
  return make_statement(ExprStmt{std::move(effect)});
}

}  // namespace sl
