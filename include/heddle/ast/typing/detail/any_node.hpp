// Chooses the rule for a payload, and has the two rules that are too short for a file.
#pragma once

#include <cstddef>
#include <cstdint>

#include <heddle/ast/typing/detail/accesses.hpp>
#include <heddle/ast/typing/detail/builtin_calls.hpp>
#include <heddle/ast/typing/detail/constructors.hpp>
#include <heddle/ast/typing/detail/operators.hpp>

namespace heddle::ast::typing::detail {

inline node_id make_call(context& in, symbol_id callee, node_span arguments, std::uint32_t offset) {
  const std::size_t count = in.tree.parameters(callee).size();
  if (arguments.size() != count) {
    return in.fail(offset, "'", in.tree[in.tree[callee].name], "' takes ", count,
                   count == 1 ? " argument" : " arguments", ", not ", arguments.size());
  }
  for (std::size_t index = 0; index < count; ++index) {
    const type_id wanted = in.tree[in.tree.parameters(callee)[index]].type;
    if (!convert(in, arguments[index], wanted, "an argument")) {
      return {};
    }
  }
  return in.tree.add(
      {.payload = call{callee}, .type = in.tree[callee].type, .source_offset = offset}, arguments);
}

inline node_id make_conditional(context& in, node_span operands, std::uint32_t offset) {
  if (!convert(in, operands[0], bool_type, "a condition")) {
    return {};
  }
  const type_id type = unify(in, operands.subspan(1), "the arms of '?:'");
  return type ? in.tree.add({.payload = conditional{}, .type = type, .source_offset = offset},
                            operands)
              : node_id{};
}

// There are as many operands as the payload has slots.
inline node_id make_any(context& in, payload kind, node_span operands, type_id type_argument,
                        std::uint32_t offset) {
  const node like{.payload = kind};
  switch (like.kind()) {
    case kind_of<member_access>:
      return make_member(in, operands[0], like.as<member_access>().member, offset);
    case kind_of<index_access>:
      return make_index(in, operands[0], operands[1], offset);
    case kind_of<swizzle>:
      return make_swizzle(in, operands[0], like.as<swizzle>(), offset);
    case kind_of<address_of>:
      return make_address(in, operands[0], offset);
    case kind_of<dereference>:
      return make_dereference(in, operands[0], offset);
    case kind_of<unary>:
      return make_unary(in, like.as<unary>().operation, operands[0], offset);
    case kind_of<binary>:
      return make_binary(in, like.as<binary>().operation, operands[0], operands[1], offset);
    case kind_of<construct>:
      return make_construct(in, type_argument, operands, offset);
    case kind_of<logical_and>:
    case kind_of<logical_or>:
      return make_logical(in, like.is<logical_and>(), operands[0], operands[1], offset);
    case kind_of<conditional>:
      return make_conditional(in, operands, offset);
    case kind_of<assignment>:
      return make_assignment(in, operands[0], operands[1], offset);
    case kind_of<compound_assignment>:
      return make_compound_assignment(in, like.as<compound_assignment>().operation, operands[0],
                                      operands[1], offset);
    case kind_of<increment>:
      return make_increment(in, like.as<increment>().operation, operands[0], offset);
    case kind_of<call>:
      return make_call(in, like.as<call>().callee, operands, offset);
    case kind_of<intrinsic>:
      return call_builtin(in, like.as<intrinsic>().function, type_argument, operands, offset);
    default:
      return in.fail(offset, "this kind of node has no type rule");
  }
}

}  // namespace heddle::ast::typing::detail
