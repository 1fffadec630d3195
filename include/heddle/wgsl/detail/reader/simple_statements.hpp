// Parses the statements that can stand in the header of a `for`: declarations, assignments,
// increments and calls. None of these functions reads the `;`.
#pragma once

#include <cstdint>

#include <heddle/core/config.hpp>
#include <heddle/wgsl/detail/reader/context.hpp>
#include <heddle/wgsl/detail/reader/expressions.hpp>
#include <heddle/wgsl/detail/reader/swizzle_assignment.hpp>
#include <heddle/wgsl/detail/reader/variables.hpp>

namespace heddle::wgsl::detail::parsing {

HEDDLE_NOINLINE inline ast::node_id parse_local_declaration(context& in) {
  ast::symbol declared;
  const ast::symbol_id symbol = parse_declaration(in, declared);
  if (!declared.name || !declare_local(in, declared.name, symbol, declared.source_offset)) {
    return {};
  }
  if (in.tree[declared.type].kind == ast::type_kind::pointer) {
    record_pointer_node(in, declared.declaration);
  }
  return declared.declaration;
}

inline ast::node_id parse_phony_assignment(context& in) {
  const std::uint32_t offset = in.take().offset();
  const ast::node_id value = in.expect(token_kind::equal) ? parse_expression(in) : ast::node_id{};
  if (!value || !in.typing.load(value)) {
    return {};
  }
  if (!can_be_passed(in.tree.type_of(value))) {
    return in.fail(offset, "cannot assign a value of type ", in.tree[value].type, " to '_'");
  }
  return in.tree.add({.payload = ast::expression_statement{}, .source_offset = offset}, {value});
}

// `first` is the first token of the expression, which no assignment follows.
inline ast::node_id as_call_statement(context& in, token first, ast::node_id expression) {
  const ast::node& node = in.tree[expression];
  const bool is_call =
      node.is<ast::call>() || node.is<ast::intrinsic>() || node.is<ast::construct>();
  if (!is_call || first.kind() != token_kind::identifier) {
    return in.expected("'=' or another assignment operator");
  }
  bool must_use = true;
  if (const auto* call = node.try_as<ast::call>()) {
    must_use = in.tree.signature_of(call->callee).must_use;
  } else if (const auto* intrinsic = node.try_as<ast::intrinsic>()) {
    must_use = heddle::must_use(intrinsic->function);
  }
  if (must_use) {
    return in.fail(first.offset(), "the result of ", first.name(),
                   " must be used; to drop it, write '_ = ' before the call");
  }
  return expression;
}

inline ast::node_id make_assignment(context& in, ast::node_id target, token operation,
                                    ast::node_id value) {
  if (!in.tree[target].is_place()) [[unlikely]] {
    target = component_in_view(in, target);
    if (!target) {
      return {};
    }
    if (const swizzle_view view = view_of(in.tree, target); view.selection.count > 1) {
      return swizzle_assignment(in, view, operation).assign(value);
    }
  }
  if (operation.kind() == token_kind::equal) {
    return in.typing.assignment(target, value, operation.offset());
  }
  return in.typing.compound_assignment(operator_of(operation.kind()), target, value,
                                       operation.offset());
}

// Only a place or its swizzle can be assigned to, and each is a unary expression that the grammar
// allows on the left, so the left side needs no grammar of its own.
HEDDLE_NOINLINE inline ast::node_id parse_update_or_call(context& in) {
  using enum token_kind;
  const token first = in.peek();
  if (first.kind() == underscore) {
    return parse_phony_assignment(in);
  }
  if (!in.at(identifier) && !in.at(star) && !in.at(ampersand) && !in.at(open_paren)) {
    return in.expected("a statement");
  }
  const ast::node_id place = parse_unary(in);
  if (!place) {
    return {};
  }
  const token operation = in.peek();
  if (in.accept(plus_plus) || in.accept(minus_minus)) {
    const bool adds = operation.kind() == plus_plus;
    return in.typing.increment(adds ? binary_operator::add : binary_operator::subtract, place,
                               operation.offset());
  }
  if (operation.kind() != equal && !is_compound_assignment(operation.kind())) {
    return as_call_statement(in, first, place);
  }
  ++in.cursor;
  const ast::node_id value = parse_expression(in);
  return value ? make_assignment(in, place, operation, value) : value;
}

inline ast::node_id parse_simple_statement(context& in) {
  const bool declares =
      in.at(token_kind::let) || in.at(token_kind::var) || in.at(token_kind::const_);
  return declares ? parse_local_declaration(in) : parse_update_or_call(in);
}

}  // namespace heddle::wgsl::detail::parsing
