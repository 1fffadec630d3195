#include "class_tree/compiler/spelling.hpp"

#include <limits>

namespace class_tree {

std::string spelling(opcode operation) {
  return std::string(syntax_of(operation).text);
}

std::string spelling(const literal& number) {
  if (number.type->kind == type_kind::boolean) {
    return number.value != 0 ? "true" : "false";
  }
  // Without its sign, this one does not fit an int.
  const bool is_lowest = number.value == std::numeric_limits<std::int32_t>::min();
  return is_lowest ? "~2147483647" : std::to_string(number.value);
}

int precedence_of(const node& item) {
  switch (item.kind()) {
    case node_kind::comma:
      return precedence::comma;
    case node_kind::conditional:
    case node_kind::assignment:
    case node_kind::compound_assignment:
      return precedence::assignment;
    case node_kind::logical_or:
      return precedence::logical_or;
    case node_kind::logical_and:
      return precedence::logical_and;
    case node_kind::binary:
      return syntax_of(item.as<binary>().operation).precedence;
    case node_kind::literal:
      return item.as<literal>().value < 0 ? precedence::prefix : precedence::postfix;
    case node_kind::unary:
    case node_kind::address_of:
    case node_kind::dereference:
      return precedence::prefix;
    case node_kind::increment:
      return item.as<increment>().is_postfix ? precedence::postfix : precedence::prefix;
    default:
      return precedence::postfix;
  }
}

std::string storage_word(const entity& named) {
  switch (named.kind) {
    case entity_kind::shared:
      return "shared ";
    case entity_kind::buffer:
      return "buffer(" + std::to_string(named.binding) + ") ";
    case entity_kind::uniform:
      return "uniform(" + std::to_string(named.binding) + ") ";
    default:
      return named.mode == parameter_mode::out     ? "out "
             : named.mode == parameter_mode::inout ? "inout "
                                                   : "";
  }
}

std::string specifiers(const entity& named) {
  return storage_word(named) + (named.is_const ? "const " : "") + print(*named.type) + ' ';
}

std::string print(const data_type& type) {
  std::string suffixes;
  const data_type* base = &type;
  for (; base->element != nullptr; base = base->element) {
    suffixes.insert(0, base->count == 0 ? "*" : '[' + std::to_string(base->count) + ']');
  }
  const std::string space = suffixes.find('*') == std::string::npos ? "" : "thread ";
  switch (base->kind) {
    case type_kind::void_:
      return "void";
    case type_kind::boolean:
      return space + "bool" + suffixes;
    case type_kind::integer:
      return space + "int" + suffixes;
    default:
      return space + base->definition->name + suffixes;
  }
}

}  // namespace class_tree
