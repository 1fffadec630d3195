// glslang's Building tier.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/adapters/glslang/detail/interface.hpp>
#include <heddle/adapters/glslang/detail/new_values.hpp>
#include <heddle/adapters/glslang/factories.hpp>
#include <heddle/host/building.hpp>

namespace heddle::glsl {

class building_adapter : public factory_adapter {
 public:
  using factory_adapter::factory_adapter;

  static constexpr bool can_make(heddle::category kind, const basic_operation& which) {
    // GCC 12 cannot evaluate `get_if` on a temporary.
    if (holds_alternative<builtin_function>(which)) {
      return detail::operator_for_builtin(
                 heddle::detail::held_operation<builtin_function>(which)) != glslang::EOpNull;
    }
    return kind != category::module && kind != category::type_declaration &&
           kind != category::break_if && kind != category::address_of &&
           kind != category::dereference && kind != category::opaque && !is_memory_operation(kind);
  }

  // The others need an extension that the shader may not have.
  static constexpr bool can_make(scalar_kind scalar) {
    return scalar == scalar_kind::boolean || scalar == scalar_kind::i32 ||
           scalar == scalar_kind::u32 || scalar == scalar_kind::f32;
  }

  node make_node(heddle::category kind, const node_request<type, symbol>& asked,
                 std::span<const node> children) {
    const pool_scope scope(unit());
    return is_expression(kind) ? make_expression(kind, asked, children)
                               : make_any_statement(kind, asked, children);
  }

  symbol make_symbol(const symbol_request<type>& asked) {
    const pool_scope scope(unit());
    const std::string fresh = fresh_name(asked.stem.substr(0, asked.stem.find("__")));
    glslang::TType own;
    copy_value_type(*asked.type, own);
    if (asked.where == storage::function) {
      glslang::TIntermTyped* const list =
          detail::new_aggregate(unit(), glslang::EOpParameters, glslang::TType(), {});
      const node function =
          detail::new_aggregate(unit(), glslang::EOpFunction, own, std::array<node, 1>{list});
      function->getAsAggregate()->setName(concat(fresh, '(').c_str());
      return symbol_of(function);
    }
    own.getQualifier().storage = qualifier_for(asked);
    const symbol made = add_variable(fresh, own);
    // glslang reads an argument in its turn, and not after the others, only for a `const`
    // parameter.
    if (asked.where == storage::parameter && !asked.is_mutable) {
      model(made).getQualifier().storage = glslang::EvqConstReadOnly;
    }
    if (is_module_variable(asked.where)) {
      linker_objects().push_back(make_reference(made));
    }
    return made;
  }

  type make_type(const type_facts& facts, type part) const {
    const pool_scope scope(unit());
    if (facts.family != type_family::array) {
      return detail::new_numeric_type(facts);
    }
    auto* const array = new glslang::TType;
    copy_value_type(*part, *array);
    auto* const sizes = new glslang::TArraySizes;
    sizes->addInnerSize(static_cast<int>(facts.count));
    array->transferArraySizes(sizes);
    array->copyArrayInnerSizes(part->getArraySizes());
    return array;
  }

  type make_structure(std::string_view stem, std::span<const field_request<type>> fields) {
    return add_structure(stem, fields);
  }

  node make_input(node /*entry_point*/, builtin_value wanted, type held) {
    const auto is_wanted = [&](glslang::TBuiltInVariable own) {
      return detail::builtin_of(own) == wanted;
    };
    if (const symbol known = find_builtin(is_wanted)) {
      return make_reference(known);
    }
    glslang::TType own;
    copy_value_type(*held, own);
    own.getQualifier().storage = glslang::EvqVaryingIn;
    for (int builtin = glslang::EbvLast - 1; builtin > 0; --builtin) {
      if (is_wanted(static_cast<glslang::TBuiltInVariable>(builtin))) {
        own.getQualifier().builtIn = static_cast<glslang::TBuiltInVariable>(builtin);
      }
    }
    if (wanted == builtin_value::position) {
      own.getQualifier().builtIn = glslang::EbvFragCoord;  // gl_Position is never an input.
    }
    const std::string_view spelled = glslang::GetBuiltInVariableString(own.getQualifier().builtIn);
    return make_reference(add_variable(concat("gl_", spelled), own));
  }

  void insert_parameter(node function, std::size_t index, symbol added) const {
    glslang::TIntermSequence& list = parameters(function);
    list.insert(list.begin() + static_cast<std::ptrdiff_t>(index), &model(added));
  }

  void set_symbol(node item, symbol named) const {
    const pool_scope scope(unit());
    count_use();
    if (glslang::TIntermSymbol* const variable = item->getAsSymbolNode()) {
      variable->changeId(model(named).getAsSymbolNode()->getId());
      variable->setType(model(named).getType());
      detail::field(item, &detail::symbol_fields::name) = model(named).getAsSymbolNode()->getName();
    } else {
      item->getAsAggregate()->setName(model(named).getAsAggregate()->getName());
    }
  }

 private:
  static glslang::TStorageQualifier qualifier_for(const symbol_request<type>& asked) {
    switch (asked.where) {
      case storage::parameter:
        if (asked.mode == passing::value) {
          return glslang::EvqIn;
        }
        return asked.mode == passing::out ? glslang::EvqOut : glslang::EvqInOut;
      case storage::invocation:
        return glslang::EvqGlobal;
      case storage::workgroup:
        return glslang::EvqShared;
      default:
        return glslang::EvqTemporary;
    }
  }

  node make_any_statement(heddle::category kind, const node_request<type, symbol>& asked,
                          std::span<const node> slots) {
    switch (kind) {
      case category::function:
        detail::sequence_of(&model(asked.symbol)).push_back(slots[0]);
        return &model(asked.symbol);
      case category::declaration:
        return make_declaration(asked.symbol, slots[0]);
      case category::branch:
        return make_branch(slots[0], slots[1], slots[2]);
      case category::loop:
      case category::do_while:
        return make_any_loop(kind, slots);
      case category::switch_:
        return make_switch(slots[0], items_of(slots.subspan(1)));
      case category::case_clause:
        return make_labels(slots, asked.is_default);
      case category::expression_statement:
        return slots[0];
      case category::return_:
        return make_jump(glslang::EOpReturn, slots[0], root());
      case category::break_:
        return make_break();
      case category::continue_:
        return make_jump(glslang::EOpContinue, nullptr, root());
      case category::discard:
        return make_jump(glslang::EOpKill, nullptr, root());
      default:
        return make_block(slots);
    }
  }

  // glslang has a label for each value, and the body follows them. They travel in a block until
  // they reach their switch.
  node make_labels(std::span<const node> slots, bool is_default) const {
    std::vector<node> items;
    for (const node value : slots.first(slots.size() - 1)) {
      items.push_back(make_jump(glslang::EOpCase, value, value));
    }
    if (is_default) {
      items.push_back(make_jump(glslang::EOpDefault, nullptr, root()));
    }
    if (slots.back() != nullptr) {
      items.push_back(slots.back());
    }
    return make_block(items);
  }

  static std::vector<node> items_of(std::span<const node> clauses) {
    std::vector<node> items;
    for (const node clause : clauses) {
      const glslang::TIntermSequence& own = detail::sequence_of(clause);
      items.insert(items.end(), own.begin(), own.end());
    }
    return items;
  }

  node make_expression(heddle::category kind, const node_request<type, symbol>& asked,
                       std::span<const node> operands) {
    switch (kind) {
      case category::literal:
        return detail::new_constant(unit(), *asked.type, asked.scalars);
      case category::reference:
        return make_reference(asked.symbol);
      case category::member:
        return make_member(
            operands[0], heddle::detail::held_operation<operations::member>(asked.operation).index);
      case category::index:
        return make_index(operands[0], operands[1]);
      case category::swizzle:
        return make_swizzle(operands[0],
                            heddle::detail::held_operation<operations::swizzle>(asked.operation),
                            asked.type);
      case category::unary:
        return make_unary(heddle::detail::held_operation<unary_operator>(asked.operation),
                          operands[0]);
      case category::binary:
        return detail::new_binary(unit(),
                                  heddle::detail::held_operation<binary_operator>(asked.operation),
                                  *asked.type, operands);
      case category::construct:
        return make_construct(*asked.type, operands);
      case category::logical_and:
      case category::logical_or:
        return make_typed_binary(
            kind == category::logical_and ? glslang::EOpLogicalAnd : glslang::EOpLogicalOr,
            operands);
      case category::conditional:
        return make_selection(kind, make_value_type(asked.type), operands);
      case category::comma:
        return detail::new_aggregate(unit(), glslang::EOpComma, *asked.type, operands);
      case category::assignment:
        return make_assignment(operands[0], operands[1]);
      case category::compound_assignment:
        return make_compound(heddle::detail::held_operation<binary_operator>(asked.operation),
                             operands);
      case category::increment:
        return make_increment(asked, operands[0]);
      case category::call:
        return make_call(asked.symbol, operands);
      default:
        return make_builtin(heddle::detail::held_operation<builtin_function>(asked.operation),
                            *asked.type, operands);
    }
  }

  type make_value_type(type like) const {
    auto* const plain = new glslang::TType;
    copy_value_type(*like, *plain);
    return plain;
  }

  node make_typed_binary(glslang::TOperator operation, std::span<const node> operands) const {
    glslang::TIntermBinary* const made = make_binary(operation, operands[0], operands[1]);
    copy_value_type(*type_of(operands[0]), made->getWritableType());
    return made;
  }

  node make_index(node object, node subscript) const {
    const bool is_direct = subscript->getAsConstantUnion() != nullptr;
    glslang::TIntermBinary* const made = make_binary(
        is_direct ? glslang::EOpIndexDirect : glslang::EOpIndexIndirect, object, subscript);
    made->setType(glslang::TType(*type_of(object), 0));
    if (made->getQualifier().isConstant()) {
      made->getQualifier().makeTemporary();
    }
    return made;
  }

  node make_swizzle(node vector, operations::swizzle lanes, type result) const {
    std::vector<node> numbers;
    for (const int lane : std::span(lanes.components).first(lanes.count)) {
      numbers.push_back(unit().addConstantUnion(lane, vector->getLoc()));
    }
    if (lanes.count == 1) {
      return make_index(vector, numbers[0]);
    }
    glslang::TIntermBinary* const made =
        make_binary(glslang::EOpVectorSwizzle, vector, make_block(numbers));
    made->setType(*result);
    return made;
  }

  node make_unary(unary_operator meaning, node operand) const {
    const glslang::TOperator operation =
        meaning == unary_operator::logical_not && type_of(operand)->isVector()
            ? glslang::EOpVectorLogicalNot
            : detail::operator_meaning(detail::unary_operators, meaning);
    return unit().addUnaryNode(operation, typed(operand), operand->getLoc(),
                               *make_value_type(type_of(operand)));
  }

  node make_construct(const glslang::TType& whole, std::span<const node> operands) const {
    if (operands.empty()) {
      return detail::new_constant(unit(), whole, {});
    }
    std::vector<node> parts(operands.begin(), operands.end());
    if (!whole.isArray() && !whole.isStruct()) {
      for (node& part : parts) {
        part = detail::converted(unit(), part, whole.getBasicType());
      }
    }
    if (parts.size() == 1 && same_type(type_of(parts[0]), &whole)) {
      return parts[0];
    }
    return detail::new_aggregate(unit(), unit().mapTypeToConstructorOp(whole), whole, parts);
  }

  // In the table, each operator is followed by its assignment.
  node make_compound(binary_operator meaning, std::span<const node> operands) const {
    const auto* const plain = std::ranges::find(detail::binary_operators, meaning,
                                                &detail::row<binary_operator>::meaning);
    return unit().addAssign(plain[1].operation, typed(operands[0]), typed(operands[1]),
                            operands[0]->getLoc());
  }

  node make_increment(const node_request<type, symbol>& asked, node place) const {
    using namespace glslang;
    const bool adds =
        heddle::detail::held_operation<binary_operator>(asked.operation) == binary_operator::add;
    const TOperator after = adds ? EOpPostIncrement : EOpPostDecrement;
    const TOperator before = adds ? EOpPreIncrement : EOpPreDecrement;
    return unit().addUnaryNode(asked.is_postfix ? after : before, typed(place), place->getLoc(),
                               *make_value_type(type_of(place)));
  }

  node make_call(symbol callee, std::span<const node> arguments) const {
    count_use();
    glslang::TIntermAggregate* const made =
        detail::new_aggregate(unit(), glslang::EOpFunctionCall, *symbol_type(callee), arguments)
            ->getAsAggregate();
    made->setName(model(callee).getAsAggregate()->getName());
    made->setUserDefined();
    for (const node formal : parameters(&model(callee))) {
      made->getQualifierList().push_back(typed(formal)->getQualifier().storage);
    }
    return made;
  }

  node make_builtin(builtin_function function, const glslang::TType& result,
                    std::span<const node> arguments) const {
    const glslang::TOperator operation = detail::operator_for_builtin(function);
    const glslang::TType& plain = *make_value_type(&result);
    return arguments.size() == 1
               ? unit().addUnaryNode(operation, typed(arguments[0]), arguments[0]->getLoc(), plain)
               : detail::new_aggregate(unit(), operation, plain, arguments);
  }
};

}  // namespace heddle::glsl
