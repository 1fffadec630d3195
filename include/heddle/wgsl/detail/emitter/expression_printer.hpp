// Prints expressions and types, with the fewest parentheses that WGSL's grammar allows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <heddle/ast/text/precedence.hpp>
#include <heddle/core/config.hpp>
#include <heddle/wgsl/detail/emitter/constant_printer.hpp>

namespace heddle::wgsl::detail::printing {

using ast::text::anywhere;
using ast::text::position;
using ast::text::precedence;

class expression_printer : public constant_printer {
 public:
  using constant_printer::constant_printer;

 protected:
  static constexpr position object_position = ast::text::only(precedence::primary);
  static constexpr position parenthesised = 0;

  void expression(ast::node_id id, position where = anywhere) {
    if (const auto level = out_.descend(id, where)) {
      const bool wraps = !ast::text::fits(precedence_of(tree_[id]), where);
      if (wraps) {
        open_bracket('(', tree_[id].source_offset);
      }
      bare_expression(id);
      if (wraps) {
        close_bracket(')');
      }
    }
  }

  void type(ast::type_id id, std::uint32_t at) {
    spell_or_abbreviate(id, at, [&](ast::symbol_id named) {
      types_.aliased_type(named) ? out_.write(names_.name(named)) : name_or_size(named);
    });
  }

  // The right side of an alias.
  void type_definition(ast::type_id id, std::uint32_t at) {
    if (!ast::wraps_element(tree_[id])) {
      return spell(types_.definition(id), [&](ast::symbol_id named) { name_or_size(named); });
    }
    const type_spelling around = types_.wrapping(id);
    out_.write(around.text[0]);
    type(tree_[id].element, at);
    out_.write(around.text[1]);
    if (around.symbols[0]) {
      name_or_size(around.symbols[0]);
    }
    out_.write(around.text[2]);
  }

  ast::node_id value_of(ast::symbol_id named) const {
    return tree_.child(tree_[named].declaration, 0);
  }

  // The right side of `operation`, or of its compound assignment.
  void operand(binary_operator operation, ast::node_id id, position where) {
    const bool is_bitwise =
        operation >= binary_operator::bit_and && operation <= binary_operator::bit_xor;
    if (!(is_bitwise && tree_[id].is<ast::literal>() &&
          mask(tree_[id].as<ast::literal>().written))) {
      expression(id, where);
    }
  }

 private:
  void name_or_size(ast::symbol_id named) {
    if (tree_[named].name) {
      return out_.write(names_.name(named));
    }
    // A `>>` would close the template list.
    const ast::node_id size = value_of(named);
    expression(size, is_operation(size, binary_operator::shift_right) ? parenthesised : anywhere);
  }

  precedence precedence_of(const ast::node& item) const {
    switch (item.kind()) {
      case ast::kind_of<ast::binary>:
        return ast::text::precedence_of(item.as<ast::binary>().operation);
      case ast::kind_of<ast::logical_and>:
        return precedence::logical_and;
      case ast::kind_of<ast::logical_or>:
        return precedence::logical_or;
      case ast::kind_of<ast::unary>:
      case ast::kind_of<ast::address_of>:
      case ast::kind_of<ast::dereference>:
        return precedence::unary;
      case ast::kind_of<ast::literal>:
        return is_negation(item) ? precedence::unary : precedence::primary;
      default:
        return precedence::primary;
    }
  }

  bool is_negation(const ast::node& item) const {
    if (const auto* number = item.try_as<ast::literal>()) {
      return starts_with_minus(number->written);
    }
    return item.is<ast::unary>() && item.as<ast::unary>().operation == unary_operator::negate;
  }

  bool is_operation(ast::node_id id, binary_operator operation) const {
    return tree_[id].is<ast::binary>() && tree_[id].as<ast::binary>().operation == operation;
  }

  void bare_expression(ast::node_id id) {
    const ast::node& item = tree_[id];
    const std::span<const ast::node_id> operands = tree_.children(id);
    switch (item.kind()) {
      case ast::kind_of<ast::literal>: {
        const ast::constant_id value = item.as<ast::literal>().written;
        return constant(tree_[value].type, value, item.source_offset);
      }
      case ast::kind_of<ast::reference>:
        return reference(item);
      case ast::kind_of<ast::member_access>:
        object(operands[0]);
        return out_.write(
            '.', names_.member(tree_[operands[0]].type, item.as<ast::member_access>().member));
      case ast::kind_of<ast::index_access>:
        object(operands[0]);
        open_bracket('[', item.source_offset);
        expression(operands[1]);
        return close_bracket(']');
      case ast::kind_of<ast::swizzle>:
        object(operands[0]);
        return swizzle(item.as<ast::swizzle>());
      case ast::kind_of<ast::address_of>:
        return prefix('&', operands[0]);
      case ast::kind_of<ast::dereference>:
        return prefix('*', operands[0]);
      case ast::kind_of<ast::unary>:
        return prefix(name_of(item.as<ast::unary>().operation)[0], operands[0]);
      case ast::kind_of<ast::binary>:
        return binary(item.as<ast::binary>().operation, operands[0], operands[1]);
      case ast::kind_of<ast::logical_and>:
        return logical("&&", precedence::logical_and, operands);
      case ast::kind_of<ast::logical_or>:
        return logical("||", precedence::logical_or, operands);
      case ast::kind_of<ast::construct>:
      case ast::kind_of<ast::call>:
      case ast::kind_of<ast::intrinsic>:
        callee(id);
        return arguments(operands, item.source_offset);
      default:
        return refuse_expression(id);
    }
  }

  HEDDLE_COLD void refuse_expression(ast::node_id id) {
    const category kind = names_.category(id);
    const ast::node& item = tree_[id];
    if (item.is<ast::native>()) {
      refuse(item.source_offset, "an operation of another language");
    } else if (is_memory_operation(kind) || kind == category::reference) {
      refuse(item.source_offset, "pointer form; run ptr-to-ref first");
    } else {
      refuse(item.source_offset,
             concat("'", name_of(kind), "' as an expression; run separate-expressions first"));
    }
  }

  void reference(const ast::node& item) {
    const ast::symbol_id named = item.as<ast::reference>().symbol;
    if (item.type != tree_[named].type && tree_[named].kind == ast::symbol_kind::variable) {
      refuse(item.source_offset, "pointer form; run ptr-to-ref first");
    }
    out_.write(names_.name(named));
  }

  void object(ast::node_id id) {
    const auto* pointee = tree_[id].try_as<ast::dereference>();
    expression(pointee != nullptr && pointee->implied ? tree_.child(id, 0) : id, object_position);
  }

  void swizzle(ast::swizzle components) {
    const std::string_view letters = components.uses_rgba ? "rgba" : "xyzw";
    out_.write('.');
    for (std::size_t index = 0; index < components.count; ++index) {
      out_.write(letters[components.component(index)]);
    }
  }

  // To a parser, the operand is one level deeper.
  void prefix(char mark, ast::node_id id) {
    open_bracket(mark, tree_[id].source_offset);
    const bool makes_decrement = mark == '-' && is_negation(tree_[id]);
    expression(id, makes_decrement ? parenthesised : ast::text::at_least(precedence::unary));
    out_.outdent();
  }

  void binary(binary_operator operation, ast::node_id left, ast::node_id right) {
    const precedence level = ast::text::precedence_of(operation);
    position right_position = ast::text::right_of(level);
    // `a < b >> c` would be the template list `a<b>`.
    if (operation == binary_operator::less && is_operation(right, binary_operator::shift_right)) {
      right_position = parenthesised;
    }
    expression(left, ast::text::left_of(level));
    infix(name_of(operation));
    if (minify_ && would_join(operation, right, right_position)) {
      out_.write(' ');
    }
    operand(operation, right, right_position);
  }

  // `a - -b` and `a / *p` need their spaces.
  bool would_join(binary_operator operation, ast::node_id right, position where) const {
    if (operation == binary_operator::divide) {
      return tree_[right].is<ast::dereference>();
    }
    if (operation != binary_operator::subtract) {
      return false;
    }
    while (tree_[right].is<ast::binary>() && ast::text::fits(precedence_of(tree_[right]), where)) {
      right = tree_.child(right, 0);
    }
    return is_negation(tree_[right]);
  }

  void logical(std::string_view mark, precedence level, std::span<const ast::node_id> operands) {
    expression(operands[0], ast::text::left_of(level));
    infix(mark);
    expression(operands[1], ast::text::right_of(level));
  }

  void callee(ast::node_id id) {
    const ast::node& item = tree_[id];
    if (const auto* call = item.try_as<ast::call>()) {
      out_.write(names_.name(call->callee));
    } else if (const auto* builtin = item.try_as<ast::intrinsic>()) {
      out_.write(name_of(builtin->function));
      if (const ast::type_id argument = template_argument(tree_, item)) {
        out_.write('<');
        plain_type(argument, item.source_offset);
        out_.write('>');
      }
    } else if (const ast::type_id stated = stated_type(tree_, id)) {
      plain_type(stated, item.source_offset);
    } else {
      out_.write(names_.generator_word(item.type));
    }
  }

  // In `f(a < b, c > d)`, `a<b, c>` would be a template list.
  void arguments(std::span<const ast::node_id> list, std::uint32_t at) {
    open_bracket('(', at);
    bool has_open_less = false;
    for (std::size_t index = 0; index < list.size(); ++index) {
      if (index != 0) {
        separator(',');
      }
      const ast::node_id argument = list[index];
      expression(argument,
                 has_open_less && starts_with_greater(argument) ? parenthesised : anywhere);
      has_open_less = has_open_less || ends_with_less(argument);
    }
    close_bracket(')');
  }

  bool is_logical(ast::node_id id) const {
    return tree_[id].is<ast::logical_and>() || tree_[id].is<ast::logical_or>();
  }

  bool ends_with_less(ast::node_id id) const {
    return is_operation(is_logical(id) ? tree_.child(id, 1) : id, binary_operator::less);
  }

  // Whether a `>` comes outside all brackets, and before any `&&` or `||`.
  bool starts_with_greater(ast::node_id id) const {
    for (const std::size_t chain = tree_[id].kind(); is_logical(id) && tree_[id].kind() == chain;) {
      id = tree_.child(id, 0);
    }
    const auto* top = tree_[id].try_as<ast::binary>();
    if (top == nullptr) {
      return false;
    }
    return name_of(top->operation).starts_with('>') ||
           (is_comparison(top->operation) &&
            (is_operation(tree_.child(id, 0), binary_operator::shift_right) ||
             is_operation(tree_.child(id, 1), binary_operator::shift_right)));
  }
};

}  // namespace heddle::wgsl::detail::printing
