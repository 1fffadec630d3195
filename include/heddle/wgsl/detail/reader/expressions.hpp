// Parses expressions straight into typed nodes. Only brackets recurse: a chain of binary, prefix
// or postfix operators is a loop.
#pragma once

#include <cstdint>
#include <string_view>

#include <heddle/core/config.hpp>
#include <heddle/wgsl/detail/reader/calls.hpp>
#include <heddle/wgsl/detail/reader/context.hpp>
#include <heddle/wgsl/detail/reader/numbers.hpp>
#include <heddle/wgsl/detail/reader/scopes.hpp>

namespace heddle::wgsl::detail::parsing {

inline std::string_view text_of_number(const context& in, token number) {
  return {in.text.data() + number.offset(), number.length()};
}

HEDDLE_NOINLINE inline ast::node_id parse_integer(context& in) {
  const token number = in.take();
  const integer_literal literal = read_integer(text_of_number(in, number));
  return in.typing.integer_literal(literal.value, literal.kind, number.offset());
}

HEDDLE_NOINLINE inline ast::node_id parse_real(context& in) {
  const token number = in.take();
  const real_literal literal = read_real(text_of_number(in, number));
  if (literal.kind == scalar_kind::f16 &&
      !in.require(ast::extension::f16, number.offset(), "a number with the suffix 'h'")) {
    return {};
  }
  if (literal.lost_bits && !is_abstract(literal.kind)) {
    return in.fail(number.offset(), "this number cannot be represented exactly as '", literal.kind,
                   "'");
  }
  return in.typing.float_literal(literal.value, literal.kind, literal.is_hexadecimal,
                                 number.offset());
}

HEDDLE_INLINE inline ast::node_id parse_named(context& in) {
  const token name = in.take();
  if (in.at(token_kind::open_paren) || in.at(token_kind::template_start)) {
    return parse_call(in, name);
  }
  const meaning found = look_up(in, name);
  if (found.kind != word_kind::value) {
    return fail_misused(in, name, found, word_kind::value);
  }
  return in.typing.reference(found.as<ast::symbol_id>(), name.offset());
}

// Starts after the opening bracket.
inline ast::node_id parse_bracketed(context& in, token_kind closer) {
  const ast::node_id inner = parse_expression(in);
  return inner && in.expect(closer) ? inner : ast::node_id{};
}

HEDDLE_NOINLINE inline ast::node_id parse_literal_or_parenthesized(context& in) {
  switch (in.peek().kind()) {
    case token_kind::integer:
      return parse_integer(in);
    case token_kind::real:
      return parse_real(in);
    case token_kind::true_:
    case token_kind::false_: {
      const token word = in.take();
      return in.typing.bool_literal(word.kind() == token_kind::true_, word.offset());
    }
    case token_kind::open_paren:
      ++in.cursor;
      return parse_bracketed(in, token_kind::close_paren);
    default:
      return in.expected("an expression");
  }
}

// Typing stays out of the functions that recurse, so that their stack frames are small.

HEDDLE_NOINLINE inline ast::node_id make_member(context& in, ast::node_id object, token name) {
  return in.typing.member(object, name.name(), name.offset());
}

HEDDLE_NOINLINE inline ast::node_id make_element(context& in, ast::node_id object,
                                                 ast::node_id subscript, std::uint32_t offset) {
  return in.typing.index(object, subscript, offset);
}

HEDDLE_NOINLINE inline ast::node_id make_binary(context& in, token operation, ast::node_id left,
                                                ast::node_id right) {
  return in.typing.binary(operator_of(operation.kind()), left, right, operation.offset());
}

HEDDLE_NOINLINE inline ast::node_id parse_postfix(context& in) {
  ast::node_id object =
      in.at(token_kind::identifier) ? parse_named(in) : parse_literal_or_parenthesized(in);
  while (object) {
    if (in.accept(token_kind::period)) {
      const token name = in.peek();
      if (!in.accept(token_kind::identifier)) {
        return in.expected("the name of a member");
      }
      object = make_member(in, object, name);
    } else if (in.at(token_kind::open_bracket)) {
      const std::uint32_t offset = in.take().offset();
      const ast::node_id subscript = parse_bracketed(in, token_kind::close_bracket);
      object = subscript ? make_element(in, object, subscript, offset) : subscript;
    } else {
      break;
    }
  }
  return object;
}

inline constexpr token_set prefixes{token_kind::minus,     token_kind::bang,
                                    token_kind::tilde,     token_kind::star,
                                    token_kind::ampersand, token_kind::minus_minus};

HEDDLE_NOINLINE inline ast::node_id apply_prefix(context& in, token prefix, ast::node_id operand) {
  switch (prefix.kind()) {
    case token_kind::star:
      return in.typing.dereference(operand, prefix.offset());
    case token_kind::ampersand:
      return in.typing.address_of(operand, prefix.offset());
    case token_kind::bang:
      return in.typing.unary(unary_operator::logical_not, operand, prefix.offset());
    case token_kind::tilde:
      return in.typing.unary(unary_operator::complement, operand, prefix.offset());
    case token_kind::minus_minus:  // WGSL has no prefix decrement: this negates twice.
      operand = in.typing.unary(unary_operator::negate, operand, prefix.offset() + 1);
      return operand ? in.typing.unary(unary_operator::negate, operand, prefix.offset()) : operand;
    default:
      return in.typing.unary(unary_operator::negate, operand, prefix.offset());
  }
}

HEDDLE_NOINLINE inline ast::node_id parse_prefixed(context& in) {
  const token* const first = in.cursor;
  while (prefixes.has(in.peek())) {
    ++in.cursor;
  }
  const token* prefix = in.cursor;
  ast::node_id operand = parse_postfix(in);
  while (operand && prefix != first) {
    operand = apply_prefix(in, *--prefix, operand);
  }
  return operand;
}

inline ast::node_id parse_unary(context& in) {
  return prefixes.has(in.peek()) ? parse_prefixed(in) : parse_postfix(in);
}

// The operator is at the cursor, and `parse_right` reads what follows it.
template <ast::node_id (*parse_right)(context&)>
ast::node_id parse_binary(context& in, ast::node_id left) {
  token operation = in.peek();
  if (operation.kind() == token_kind::minus_minus) {
    // `a--b` is `a - -b`.
    *in.cursor = token(token_kind::minus, operation.offset() + 1);
    operation = token(token_kind::minus, operation.offset());
  } else {
    ++in.cursor;
  }
  const ast::node_id right = parse_right(in);
  return right ? make_binary(in, operation, left, right) : right;
}

// Each `finish_` function takes the first unary expression, which may be null.

inline ast::node_id finish_product(context& in, ast::node_id left) {
  while (left && is_between(in.peek().kind(), token_kind::star, token_kind::percent)) {
    left = parse_binary<parse_unary>(in, left);
  }
  return left;
}

inline ast::node_id parse_product(context& in) {
  return finish_product(in, parse_unary(in));
}

// WGSL gives a shift and a sum the same rank, and does not let them mix.
inline ast::node_id finish_sum_or_shift(context& in, ast::node_id left) {
  if (left && is_between(in.peek().kind(), token_kind::shift_left, token_kind::shift_right)) {
    return parse_binary<parse_unary>(in, left);
  }
  left = finish_product(in, left);
  while (left && (in.peek().kind() <= token_kind::minus || in.at(token_kind::minus_minus))) {
    left = parse_binary<parse_product>(in, left);
  }
  return left;
}

inline ast::node_id parse_sum_or_shift(context& in) {
  return finish_sum_or_shift(in, parse_unary(in));
}

inline ast::node_id finish_comparison(context& in, ast::node_id left) {
  left = finish_sum_or_shift(in, left);
  if (left && is_between(in.peek().kind(), token_kind::equal_equal, token_kind::greater_equal)) {
    return parse_binary<parse_sum_or_shift>(in, left);
  }
  return left;
}

inline ast::node_id finish_logical(context& in, ast::node_id left) {
  left = finish_comparison(in, left);
  const bool is_and = in.at(token_kind::and_and);
  while (left && in.at(is_and ? token_kind::and_and : token_kind::or_or)) {
    const std::uint32_t offset = in.take().offset();
    in.typing.begin_logical(is_and, left);
    const ast::node_id right = finish_comparison(in, parse_unary(in));
    left = right ? in.typing.end_logical(is_and, left, right, offset) : right;
  }
  return left;
}

inline ast::node_id finish_bitwise(context& in, ast::node_id left) {
  const token_kind operation = in.peek().kind();
  while (left && in.at(operation)) {
    left = parse_binary<parse_unary>(in, left);
  }
  return left;
}

HEDDLE_NOINLINE inline ast::node_id finish_infix(context& in, ast::node_id left) {
  const bool is_bitwise = is_between(in.peek().kind(), token_kind::ampersand, token_kind::caret);
  const ast::node_id result = is_bitwise ? finish_bitwise(in, left) : finish_logical(in, left);
  if (result && is_infix(in.peek().kind())) {
    return in.fail_syntax(in.peek().kind(),
                          " cannot be mixed with the operator before it; add parentheses");
  }
  return result;
}

inline ast::node_id parse_expression(context& in) {
  const nesting level(in);
  if (!level.is_allowed()) {
    return {};
  }
  const ast::node_id first = parse_unary(in);
  return first && is_infix(in.peek().kind()) ? finish_infix(in, first) : first;
}

inline ast::node_id parse_condition(context& in) {
  const ast::node_id condition = parse_expression(in);
  return condition && in.typing.convert(condition, ast::bool_type, "a condition") ? condition
                                                                                  : ast::node_id{};
}

}  // namespace heddle::wgsl::detail::parsing
