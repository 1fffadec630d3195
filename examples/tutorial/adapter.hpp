// What Heddle needs to know of the toy language.
#pragma once

#include <array>
#include <string>
#include <vector>

#include <heddle/adapters/described.hpp>

#include "ast.hpp"

namespace toy {

using namespace heddle::table;
using heddle::binary_operator, heddle::builtin_function, heddle::category, heddle::storage;

inline constexpr auto structs = describe<Program>(
    heddle::language{},  // C's rules.
    wrapper<Expr>(&Expr::kind).typed(&Expr::type).located(&Expr::position),
    node<Program>(category::module, &Program::globals, &Program::kernels),
    node<Kernel>(category::function, &Kernel::body).named(&Kernel::name, &Kernel::result),
    node<Block>(category::block, &Block::statements),
    node<Declare>(category::declaration, &Declare::value).naming(&Declare::variable),
    node<Evaluate>(category::expression_statement, &Evaluate::expression),
    node<If>(category::branch, &If::test, &If::then, &If::otherwise),
    node<While>(category::loop, absent, &While::test, &While::body, absent),
    node<Break>(category::break_),  //
    node<Number>(category::literal).value(&Number::value),
    node<Use>(category::reference).naming(&Use::variable),
    node<Not>(heddle::unary_operator::logical_not, &Not::operand),
    node<Binary>(&Binary::left, &Binary::right)
        .with(&Binary::op, {{Op::Add, binary_operator::add},
                            {Op::Less, binary_operator::less},
                            {Op::Assign, category::assignment},
                            {Op::Index, category::index}}),
    node<Call>(&Call::arguments)
        .with(&Call::function, {{Builtin::Barrier, builtin_function::workgroup_barrier},
                                {Builtin::Clamp, builtin_function::clamp}}),
    variable<Variable>(&Variable::name, &Variable::type, &Variable::place,
                       {{Place::Local, storage::local},
                        {Place::Buffer, storage::device},
                        {Place::ThreadId, heddle::builtin_value::local_invocation_index}})
        .bound_at(&Variable::binding));

struct functions_and_types {
  using type = Type;
  Program& program;

  static std::vector<Variable*>& parameters(Kernel* kernel) { return kernel->parameters; }

  static heddle::entry_point_facts describe_entry_point(Kernel* /*kernel*/) {
    return {heddle::shader_stage::compute, {8, 1, 1}};
  }

  static heddle::type_facts describe_type(Type own) {
    using enum heddle::scalar_kind;
    const auto scalar = std::array{none, boolean, i32}[static_cast<std::size_t>(own.base)];
    return own.count != 0 ? heddle::array_facts(own.count) : heddle::numeric_facts(scalar);
  }

  static Type part_type(Type array, std::size_t /*index*/) { return {array.base}; }
  static heddle::member_facts describe_member(Type /*own*/, std::size_t /*index*/) { return {}; }

  static Type make_type(const heddle::type_facts& wanted, Type element) {
    if (wanted.family != heddle::type_family::numeric) {
      return {element.base, wanted.count};
    }
    return {wanted.scalar == heddle::scalar_kind::boolean ? Base::Bool : Base::Int};
  }

  Variable* make_symbol(const heddle::symbol_request<Type>& wanted) const {
    return &program.variables.emplace_back(Variable{std::string(wanted.stem), wanted.type});
  }
};

using adapter = heddle::described_adapter<structs, functions_and_types>;

}  // namespace toy
