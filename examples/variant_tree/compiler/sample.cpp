#include "variant_tree/compiler/sample.hpp"

#include <utility>

#include "variant_tree/compiler/build.hpp"

namespace sl {

namespace {

constexpr Type float2{Base::Float, 2};

ExprP position_of(Symbol* particle) {
  return member(refer_to(particle), 0);
}

ExprP velocity_of(Symbol* particle) {
  return member(refer_to(particle), 1);
}

Function* add_advance(Program& program, const Type& particle, Symbol* steps) {
  Symbol* const moved = add_symbol(program, {"moved", particle, Storage::InOut});
  ExprP distance = binary(BinOp::Mul, velocity_of(moved), literal(0.5F));
  Block body{
      list_of(perform(unary(UnOp::PostInc, refer_to(steps))),
              make_statement(Return{assign(position_of(moved), std::move(distance), BinOp::Add)}))};
  return add_function(program, {"advance", float2, {moved}, std::move(body)});
}

// The order of the operands matters: `advance` changes the position.
StmtP make_loop(Function* advance, Symbol* own, Symbol* steps) {
  ExprP velocity =
      binary(BinOp::Sub, swizzle(position_of(own), {1, 0}), call(advance, list_of(refer_to(own))));
  Block body{list_of(perform(assign(velocity_of(own), std::move(velocity))))};
  return make_statement(While{binary(BinOp::Lt, refer_to(steps), literal(2)), std::move(body)});
}

}  // namespace

Program sample_program() {
  Program program;
  const Type particle =
      add_struct(program, "Particle", {{"position", float2}, {"velocity", float2}});
  const Type array{.base = Base::Struct, .array = 8, .def = particle.def};
  Symbol* const particles = add_symbol(program, {"particles", array, Storage::Buffer});
  Symbol* const steps = add_symbol(program, {"steps", {Base::Int}, Storage::Private});
  program.globals = list_of(Declarator{particles, nullptr}, Declarator{steps, literal(0)});
  Function* const advance = add_advance(program, particle, steps);

  Symbol* const thread_id = add_symbol(program, {"thread_id", {Base::UInt}, Storage::ThreadId});
  Symbol* const slot = add_symbol(program, {"slot", {Base::UInt}, Storage::Const});
  Symbol* const own = add_symbol(program, {"own", particle, Storage::Local});
  const auto element = [&] { return subscript(refer_to(particles), refer_to(slot)); };
  Block body{list_of(declare(slot, call(Builtin::Min, list_of(refer_to(thread_id), literal(7U)))),
                     declare(own, element()), perform(call(Builtin::Barrier)),
                     make_loop(advance, own, steps), perform(assign(element(), refer_to(own))))};
  add_function(program, {"main", {}, {}, std::move(body), true});
  return program;
}

}  // namespace sl
