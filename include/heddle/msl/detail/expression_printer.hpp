// Prints expressions, with only the parentheses that are needed.
#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <utility>

#include <heddle/msl/detail/builtin_spellings.hpp>
#include <heddle/msl/detail/value_printer.hpp>

namespace heddle::msl::detail {

class expression_printer : public value_printer {
 protected:
  using position = ast::text::position;
  using precedence = ast::text::precedence;
  using value_printer::value_printer;

  static constexpr position anywhere = ast::text::anywhere;
  static constexpr position before_postfix = ast::text::at_least(precedence::primary);

  HEDDLE_INLINE void write_expression(node_id id, position where = anywhere) {
    const ast::node& item = tree_[id];
    if (const auto* named = item.try_as<ast::reference>()) {
      write_name(named->symbol);
    } else if (item.is<ast::literal>()) {
      write_constant(item.value, where);
    } else {
      write_operation(id, where);
    }
  }

  HEDDLE_NOINLINE void write_name(symbol_id id) { out_.write(host_.name(id)); }

 private:
  HEDDLE_NOINLINE void write_operation(node_id id, position where) {
    if (const auto level = out_.descend(id, where)) {
      write_operands_of(tree_[id], tree_.children(id), where);
    }
  }

  HEDDLE_INLINE void write_operands_of(const ast::node& item, std::span<const node_id> operands,
                                       position where) {
    switch (item.kind()) {
      case ast::kind_of<ast::member_access>:
        return write_member(operands[0], item.as<ast::member_access>().member);
      case ast::kind_of<ast::swizzle>:
        return write_swizzle(operands[0], item.as<ast::swizzle>());
      case ast::kind_of<ast::index_access>:
        write_expression(operands[0], before_postfix);
        out_.write('[');
        write_expression(operands[1]);
        return out_.write(']');
      case ast::kind_of<ast::address_of>:
        return write_address(operands[0], where);
      case ast::kind_of<ast::dereference>:
        return decays(tree_[item.type]) ? write_expression(operands[0], where)
                                        : write_prefix('*', operands[0], where);
      case ast::kind_of<ast::unary>:
        return write_prefix(name_of(item.as<ast::unary>().operation)[0], operands[0], where);
      case ast::kind_of<ast::binary>: {
        const binary_operator operation = item.as<ast::binary>().operation;
        return write_infix(name_of(operation), ast::text::precedence_of(operation), operands,
                           where);
      }
      case ast::kind_of<ast::logical_and>:
        return write_infix("&&", precedence::logical_and, operands, where);
      case ast::kind_of<ast::logical_or>:
        return write_infix("||", precedence::logical_or, operands, where);
      case ast::kind_of<ast::conditional>:
        return write_conditional(operands, where);
      case ast::kind_of<ast::construct>:
        return write_constructor(item.type, operands);
      case ast::kind_of<ast::call>:
        return write_call(host_.name(item.as<ast::call>().callee), operands);
      case ast::kind_of<ast::intrinsic>: {
        const builtin_spelling& spelling = spelling_of(item.as<ast::intrinsic>().function);
        uses_.add(spelling.library_number);
        return write_call(spelling.text, operands);
      }
      case ast::kind_of<ast::native>:
        return write_pattern(item, operands);
      default:
        return write_update(item, operands);
    }
  }

  void write_update(const ast::node& item, std::span<const node_id> operands) {
    if (const auto* unit = item.try_as<ast::increment>()) {
      write_expression(operands[0], before_postfix);
      out_.write(name_of(unit->operation), name_of(unit->operation));
      return;
    }
    write_expression(operands[0]);
    if (const auto* compound = item.try_as<ast::compound_assignment>()) {
      out_.write(' ', name_of(compound->operation), "= ");
    } else {
      out_.write(" = ");
    }
    write_expression(operands[1]);
  }

  void write_member(node_id object, std::size_t index) {
    const std::string_view member = tree_[tree_.types.members(tree_[object].type)[index].name];
    if (tree_[object].is<ast::dereference>()) {
      write_expression(tree_.child(object, 0), before_postfix);
      out_.write("->", member);
    } else {
      write_expression(object, before_postfix);
      out_.write('.', member);
    }
  }

  void write_swizzle(node_id vector, ast::swizzle picked) {
    write_expression(vector, before_postfix);
    const char* const letters = picked.uses_rgba ? "rgba" : "xyzw";
    out_.write('.');
    for (std::size_t index = 0; index < picked.count; ++index) {
      out_.write(letters[picked.component(index)]);
    }
  }

  void write_address(node_id place, position where) {
    if (tree_[place].is<ast::dereference>()) {
      write_expression(tree_.child(place, 0), where);
    } else if (decays(tree_.type_of(place))) {
      write_expression(place, where);
    } else {
      write_prefix('&', place, where);
    }
  }

  // Returns whether it opened a parenthesis.
  bool open_unless_fits(precedence level, position where) {
    const bool needs_parentheses = !ast::text::fits(level, where);
    if (needs_parentheses) {
      out_.write('(');
    }
    return needs_parentheses;
  }

  void close_if(bool opened) {
    if (opened) {
      out_.write(')');
    }
  }

  void write_prefix(char sign, node_id operand, position where) {
    const bool opened = open_unless_fits(precedence::unary, where);
    out_.write(sign);
    // Two minus signs in a row would decrement.
    const bool may_merge = sign == '-' && !tree_[operand].is<ast::dereference>();
    write_expression(operand, may_merge ? before_postfix : ast::text::at_least(precedence::unary));
    close_if(opened);
  }

  void write_infix(std::string_view sign, precedence level, std::span<const node_id> operands,
                   position where) {
    const bool opened = open_unless_fits(level, where);
    write_expression(operands[0], ast::text::left_of(level));
    if (sign.size() == 1) {
      out_.write(' ', sign[0], ' ');
    } else {
      out_.write(' ', sign[0], sign[1], ' ');
    }
    write_expression(operands[1], ast::text::right_of(level));
    close_if(opened);
  }

  HEDDLE_NOINLINE void write_conditional(std::span<const node_id> operands, position where) {
    const bool opened = open_unless_fits(precedence::conditional, where);
    write_expression(operands[0], ast::text::left_of(precedence::conditional));
    out_.write(" ? ");
    write_expression(operands[1], ast::text::left_of(precedence::conditional));
    out_.write(" : ");
    write_expression(operands[2]);
    close_if(opened);
  }

  HEDDLE_NOINLINE void write_constructor(type_id whole, std::span<const node_id> operands) {
    const char closer = open_constructor(whole);
    for (std::size_t index = 0; index < operands.size(); ++index) {
      open_argument(whole, index);
      write_expression(operands[index]);
    }
    out_.write(closer);
  }

  HEDDLE_NOINLINE void write_call(std::string_view function, std::span<const node_id> operands) {
    out_.write(function, '(');
    for (std::size_t index = 0; index < operands.size(); ++index) {
      open_argument({}, index);
      write_expression(operands[index]);
    }
    out_.write(')');
  }

  // An operand that is a whole argument needs no parentheses.
  static bool is_whole_argument(std::string_view before, std::string_view after) {
    return (before.ends_with('(') || before.ends_with(", ")) &&
           (after.starts_with(')') || after.starts_with(','));
  }

  HEDDLE_NOINLINE void write_pattern(const ast::node& item, std::span<const node_id> operands) {
    const name_id pattern = tree_.natives[item.as<ast::native>().operation].pattern;
    std::string_view rest = tree_[pattern];
    if (!std::exchange(host_.is_pattern_printed[pattern], true)) {
      uses_.add_names_in(rest);
    }
    for (std::size_t at = rest.find('$'); at != std::string_view::npos; at = rest.find('$')) {
      const std::string_view before = rest.substr(0, at);
      const char which = rest[at + 1];
      rest.remove_prefix(at + 2);
      out_.write(before);
      if (which == 'T') {
        if (before.ends_with("packed_")) {
          types_.packed(item.type);
        }
        out_.write(name_of_type(item.type));
      } else {
        write_expression(operands[static_cast<std::size_t>(which - '0')],
                         is_whole_argument(before, rest) ? anywhere : before_postfix);
      }
    }
    out_.write(rest);
  }
};

}  // namespace heddle::msl::detail
