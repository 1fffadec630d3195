#include <array>
#include <utility>

#include "battery/conversion/converter.hpp"
#include "class_tree/compiler/spelling.hpp"

namespace battery::conversion {

namespace {

sl::BinOp convert_operator(const node& item, opcode operation) {
  switch (operation) {
    case opcode::add:
      return sl::BinOp::Add;
    case opcode::subtract:
      return sl::BinOp::Sub;
    case opcode::multiply:
      return sl::BinOp::Mul;
    case opcode::divide:
      return sl::BinOp::Div;
    case opcode::equal:
    case opcode::not_equal:
      return sl::BinOp::Eq;
    case opcode::less:
    case opcode::less_equal:
    case opcode::greater:
    case opcode::greater_equal:
      return sl::BinOp::Lt;
    default:
      refuse(item, "'" + spelling(operation) + "'");
  }
}

}  // namespace

std::vector<sl::ExprP> converter::convert_all(const std::vector<expression_ptr>& items) {
  std::vector<sl::ExprP> made;
  made.reserve(items.size());
  for (const expression_ptr& item : items) {
    made.push_back(convert(item));
  }
  return made;
}

sl::ExprP converter::unplaced(const expression& item) {
  const sl::Type type = type_of(item, *item.type);
  const auto typed = [&](auto made) { return sl::make_expression(std::move(made), type); };
  const auto link = [&](sl::BinOp operation, const auto& chain) {
    return typed(sl::Binary{operation, convert(chain.left), convert(chain.right)});
  };
  switch (item.kind()) {
    case node_kind::literal: {
      const std::int32_t value = item.as<literal>().value;
      return type.base == sl::Base::Bool ? sl::literal(value != 0) : sl::literal(value);
    }
    case node_kind::variable_reference:
      return sl::refer_to(symbol_of(item, *target_of(item)));
    case node_kind::member_access: {
      const auto& access = item.as<member_access>();
      return sl::member(convert(access.object), static_cast<int>(access.field));
    }
    case node_kind::subscript:
      return typed(
          sl::Index{convert(item.as<subscript>().array), convert(item.as<subscript>().index)});
    case node_kind::address_of:
      return sl::unary(sl::UnOp::AddrOf, convert(item.as<address_of>().operand));
    case node_kind::dereference:
      return sl::unary(sl::UnOp::Deref, convert(item.as<dereference>().operand));
    case node_kind::unary:
      return convert_unary(item.as<unary>());
    case node_kind::binary:
      return convert_binary(item.as<binary>());
    case node_kind::constructor:
      return sl::construct(type, convert_all(item.as<constructor>().arguments));
    case node_kind::logical_and:
      return link(sl::BinOp::And, item.as<logical_and>());
    case node_kind::logical_or:
      return link(sl::BinOp::Or, item.as<logical_or>());
    case node_kind::conditional: {
      const auto& choice = item.as<conditional>();
      return typed(sl::Ternary{convert(choice.condition), convert(choice.if_true),
                               convert(choice.if_false)});
    }
    case node_kind::assignment:
      return typed(sl::Assign{
          {}, convert(item.as<assignment>().place), convert(item.as<assignment>().value)});
    case node_kind::compound_assignment: {
      const auto& update = item.as<compound_assignment>();
      return typed(sl::Assign{convert_operator(item, update.operation), convert(update.place),
                              convert(update.value)});
    }
    case node_kind::increment:
      return convert_increment(item.as<increment>());
    case node_kind::call:
      return sl::call(functions_.at(target_of(item)), convert_all(item.as<call>().arguments));
    case node_kind::builtin_call: {
      constexpr std::array by_function{sl::Builtin::Barrier, sl::Builtin::Min, sl::Builtin::Max,
                                       sl::Builtin::Clamp};
      const auto& site = item.as<builtin_call>();
      return sl::call(by_function[static_cast<std::size_t>(site.function)],
                      convert_all(site.arguments));
    }
    default:
      refuse(item, "a comma");
  }
}

sl::ExprP converter::convert_unary(const unary& item) {
  if (item.operation == opcode::complement) {
    refuse(item, "'~'");
  }
  return sl::unary(item.operation == opcode::negate ? sl::UnOp::Neg : sl::UnOp::Not,
                   convert(item.operand));
}

// `a > b` is `b < a` only if the order of the operands cannot matter.
sl::ExprP converter::convert_binary(const binary& item) {
  const opcode operation = item.operation;
  sl::ExprP left = convert(item.left);
  sl::ExprP right = convert(item.right);
  if (operation == opcode::greater || operation == opcode::less_equal) {
    if (!item.left->is<literal>() && !item.right->is<literal>()) {
      refuse(item, "'" + spelling(operation) + "' with no literal operand");
    }
    std::swap(left, right);
  }
  sl::ExprP made = sl::binary(convert_operator(item, operation), std::move(left), std::move(right));
  const bool is_negated = operation == opcode::not_equal || operation == opcode::less_equal ||
                          operation == opcode::greater_equal;
  return is_negated ? sl::unary(sl::UnOp::Not, std::move(made)) : std::move(made);
}

sl::ExprP converter::convert_increment(const increment& item) {
  if (!item.is_postfix) {
    return sl::assign(convert(item.place), sl::literal(1), convert_operator(item, item.operation));
  }
  if (item.operation != opcode::add) {
    refuse(item, "a postfix '--'");
  }
  return sl::unary(sl::UnOp::PostInc, convert(item.place));
}

}  // namespace battery::conversion
