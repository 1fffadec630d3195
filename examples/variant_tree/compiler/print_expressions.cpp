#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "variant_tree/compiler/printer.hpp"

namespace sl {

namespace {

// From the weakest to the tightest.
enum class binding : std::uint8_t {
  assignment,
  logical_or,
  logical_and,
  equality,
  order,
  sum,
  product,
  prefix,
  postfix
};

binding tighter_than(binding level) {
  return static_cast<binding>(static_cast<int>(level) + 1);
}

struct phrase {
  std::string text;
  binding level = binding::postfix;
};

phrase spelling_of(BinOp operation) {
  using enum binding;
  static const std::array<phrase, 8> by_operation{{{"+", sum},
                                                   {"-", sum},
                                                   {"*", product},
                                                   {"/", product},
                                                   {"<", order},
                                                   {"==", equality},
                                                   {"&&", logical_and},
                                                   {"||", logical_or}}};
  return by_operation[static_cast<std::size_t>(operation)];
}

std::string spelling_of(bool value) {
  return value ? "true" : "false";
}

std::string spelling_of(std::int32_t value) {
  // Without its sign, this one does not fit an int.
  const bool is_lowest = value == std::numeric_limits<std::int32_t>::min();
  return is_lowest ? "(-2147483647 - 1)" : std::to_string(value);
}

std::string spelling_of(std::uint32_t value) {
  return std::to_string(value) + 'u';
}

std::string spelling_of(float value) {
  std::array<char, 32> digits{};
  const std::string text(digits.data(),
                         std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr);
  return text.find_first_not_of("-0123456789") == std::string::npos ? text + ".0" : text;
}

// In parentheses, if it binds more weakly than `weakest`.
std::string operand_text(const Expr& operand, binding weakest);

std::string argument_list(const std::vector<ExprP>& arguments) {
  std::string text;
  for (const ExprP& argument : arguments) {
    text += (text.empty() ? "" : ", ") + print(*argument);
  }
  return '(' + text + ')';
}

struct expression_printer {
  const Type& type;

  phrase operator()(const Literal& node) const {
    const std::string text = v2::visit([](auto value) { return spelling_of(value); }, node.value);
    return {text, text.starts_with('-') ? binding::prefix : binding::postfix};
  }

  phrase operator()(const VarRef& node) const { return {node.sym->name}; }

  phrase operator()(const Unary& node) const {
    constexpr std::array signs{"-", "!", "++", "&", "*"};
    const char* const sign = signs[static_cast<std::size_t>(node.op)];
    const std::string operand = operand_text(*node.operand, binding::postfix);
    return node.op == UnOp::PostInc ? phrase{operand + sign}
                                    : phrase{sign + operand, binding::prefix};
  }

  phrase operator()(const Binary& node) const {
    const auto [sign, level] = spelling_of(node.op);
    return {operand_text(*node.lhs, level) + ' ' + sign + ' ' +
                operand_text(*node.rhs, tighter_than(level)),
            level};
  }

  phrase operator()(const Assign& node) const {
    const std::string sign = node.op ? spelling_of(*node.op).text : "";
    return {print(*node.target) + ' ' + sign + "= " + print(*node.value), binding::assignment};
  }

  phrase operator()(const Ternary& node) const {
    return {operand_text(*node.cond, binding::logical_or) + " ? " + print(*node.yes) + " : " +
                print(*node.no),
            binding::assignment};
  }

  phrase operator()(const Call& node) const {
    return {node.callee->name + argument_list(node.args)};
  }

  phrase operator()(const BuiltinCall& node) const {
    constexpr std::array names{"barrier", "min", "max", "clamp"};
    return {names[static_cast<std::size_t>(node.fn)] + argument_list(node.args)};
  }

  phrase operator()(const Construct& node) const {
    return {print(type) + argument_list(node.args)};
  }

  phrase operator()(const Swizzle& node) const {
    std::string text = operand_text(*node.base, binding::postfix) + '.';
    for (const int lane : node.lanes) {
      text += std::string_view("xyzw").at(static_cast<std::size_t>(lane));
    }
    return {text};
  }

  phrase operator()(const Index& node) const {
    return {operand_text(*node.base, binding::postfix) + '[' + print(*node.index) + ']'};
  }

  phrase operator()(const Member& node) const {
    const auto& field = node.base->type.def->fields[static_cast<std::size_t>(node.field)];
    return {operand_text(*node.base, binding::postfix) + '.' + field.first};
  }
};

std::string operand_text(const Expr& operand, binding weakest) {
  const phrase printed = v2::visit(expression_printer{operand.type}, operand.node);
  return printed.level < weakest ? '(' + printed.text + ')' : printed.text;
}

}  // namespace

std::string print(const Expr& expression) {
  return operand_text(expression, binding::assignment);
}

std::string print(const Type& type) {
  constexpr std::array names{"void", "bool", "int", "uint", "float"};
  std::string text =
      type.base == Base::Struct ? type.def->sym.name : names[static_cast<std::size_t>(type.base)];
  text += type.width > 1 ? std::to_string(type.width) : "";
  text += type.array != 0 ? '[' + std::to_string(type.array) + ']' : "";
  return type.ptr ? text + '*' : text;
}

}  // namespace sl
