#include <algorithm>
#include <optional>
#include <utility>

#include "class_tree/compiler/parser.hpp"

namespace class_tree {

namespace {

std::optional<opcode> find_operator(std::string_view text, bool unary) {
  for (std::size_t index = 0; index < operator_table.size(); ++index) {
    if (operator_table[index].text == text && is_unary(static_cast<opcode>(index)) == unary) {
      return static_cast<opcode>(index);
    }
  }
  return std::nullopt;
}

// 0 for a token that is no binary operator.
int binding_of(std::string_view text) {
  if (text == "&&" || text == "||") {
    return text == "&&" ? precedence::logical_and : precedence::logical_or;
  }
  const std::optional<opcode> operation = find_operator(text, false);
  return operation ? syntax_of(*operation).precedence : 0;
}

void require_kind(const expression& value, type_kind kind, const std::string& what) {
  if (value.type->kind != kind) {
    throw error(value.where, "expected " + what + ", but this is '" + print(*value.type) + "'");
  }
}

void require_count(position where, std::size_t given, std::size_t needed) {
  if (given != needed) {
    throw error(where, "expected " + std::to_string(needed) + " arguments, but found " +
                           std::to_string(given));
  }
}

std::optional<builtin> find_builtin(std::string_view name) {
  const auto* const found = std::ranges::find(builtin_table, name, &builtin_syntax::name);
  if (found == builtin_table.end()) {
    return std::nullopt;
  }
  return static_cast<builtin>(found - builtin_table.begin());
}

}  // namespace

expression_ptr parser::require(expression_ptr value, const data_type* type) {
  if (value->type != type) {
    throw error(value->where,
                "expected '" + print(*type) + "', but this is '" + print(*value->type) + "'");
  }
  return value;
}

void parser::require_writable(const expression& place) {
  const expression& base = base_of(place);
  if (base.kind() != node_kind::dereference &&
      (base.kind() != node_kind::variable_reference || !target_of(base)->is_writable())) {
    throw error(place.where, "this is not a variable that can be written");
  }
}

expression_ptr parser::parse_expression() {
  expression_ptr first = parse_assignment();
  if (!tokens_.at(",")) {
    return first;
  }
  auto list = std::make_unique<comma>();
  list->where = first->where;
  list->operands.push_back(std::move(first));
  while (tokens_.accept(",")) {
    list->type = list->operands.emplace_back(parse_assignment())->type;
  }
  return list;
}

expression_ptr parser::parse_assignment() {
  const nested level(*this);
  expression_ptr left = parse_binary(precedence::logical_or);
  if (tokens_.accept("?")) {
    return parse_conditional(std::move(left));
  }
  const std::string_view text = tokens_.peek().text;
  if (!text.ends_with('=')) {
    return left;
  }
  tokens_.take();
  require_writable(*left);
  const data_type* const type = left->type;
  expression_ptr value = require(parse_assignment(), type);
  if (text == "=") {
    return make_typed<assignment>(type, std::move(left), std::move(value));
  }
  const opcode operation = *find_operator(text.substr(0, text.size() - 1), false);
  return make_typed<compound_assignment>(
      type, operation, require(std::move(left), program_.int_type()), std::move(value));
}

expression_ptr parser::parse_conditional(expression_ptr condition) {
  expression_ptr if_true = parse_expression();
  const data_type* const type = if_true->type;
  tokens_.expect(":");
  expression_ptr if_false = require(parse_assignment(), type);
  return make_typed<conditional>(type, require(std::move(condition), program_.bool_type()),
                                 std::move(if_true), std::move(if_false));
}

expression_ptr parser::parse_binary(int weakest) {
  const data_type* const boolean = program_.bool_type();
  expression_ptr left = parse_prefix();
  while (binding_of(tokens_.peek().text) >= weakest) {
    const std::string_view text = tokens_.take().text;
    expression_ptr right = parse_binary(binding_of(text) + 1);
    if (const std::optional<opcode> operation = find_operator(text, false)) {
      left = make_binary(*operation, std::move(left), std::move(right));
      continue;
    }
    left = require(std::move(left), boolean);
    right = require(std::move(right), boolean);
    left = text == "&&"
               ? expression_ptr(make_typed<logical_and>(boolean, std::move(left), std::move(right)))
               : make_typed<logical_or>(boolean, std::move(left), std::move(right));
  }
  return left;
}

expression_ptr parser::make_binary(opcode operation, expression_ptr left,
                                   expression_ptr right) const {
  const bool is_equality = operation == opcode::equal || operation == opcode::not_equal;
  const type_kind kind = left->type->kind;
  if (!is_equality || (kind != type_kind::boolean && kind != type_kind::pointer)) {
    left = require(std::move(left), program_.int_type());
  }
  right = require(std::move(right), left->type);
  const data_type* const type =
      is_arithmetic(operation) ? program_.int_type() : program_.bool_type();
  return make_typed<binary>(type, operation, std::move(left), std::move(right));
}

expression_ptr parser::make_increment(std::string_view text, expression_ptr place,
                                      bool is_postfix) const {
  require_writable(*place);
  return make_typed<increment>(program_.int_type(), text == "++" ? opcode::add : opcode::subtract,
                               is_postfix, require(std::move(place), program_.int_type()));
}

expression_ptr parser::parse_prefix() {
  const token& next = tokens_.peek();
  if (!find_operator(next.text, true) && next.text != "*" && next.text != "&" &&
      next.text != "++" && next.text != "--") {
    return parse_postfix();
  }
  const nested level(*this);
  tokens_.take();
  expression_ptr made = apply_prefix(next.text, parse_prefix());
  made->where = next.where;
  return made;
}

expression_ptr parser::apply_prefix(std::string_view text, expression_ptr operand) {
  if (const std::optional<opcode> operation = find_operator(text, true)) {
    const data_type* const type = text == "!" ? program_.bool_type() : program_.int_type();
    return make_typed<unary>(type, *operation, require(std::move(operand), type));
  }
  if (text == "*") {
    require_kind(*operand, type_kind::pointer, "a pointer");
    const data_type* const type = operand->type->element;
    return make_typed<dereference>(type, std::move(operand));
  }
  if (text != "&") {
    return make_increment(text, std::move(operand), false);
  }
  require_writable(*operand);
  const entity* const variable = target_of(base_of(*operand));
  if (variable != nullptr && variable->kind > entity_kind::global) {
    throw error(operand->where, "a pointer can point only to memory of one invocation");
  }
  const data_type* const type = program_.pointer_to(operand->type);
  return make_typed<address_of>(type, std::move(operand));
}

expression_ptr parser::parse_postfix() {
  const position where = tokens_.peek().where;
  expression_ptr value = parse_primary();
  value->where = value->where.line == 0 ? where : value->where;
  while (true) {
    if (tokens_.accept("[")) {
      require_kind(*value, type_kind::array, "an array");
      const data_type* const element = value->type->element;
      expression_ptr index = require(parse_expression(), program_.int_type());
      value = make_typed<subscript>(element, std::move(value), std::move(index));
      tokens_.expect("]");
    } else if (tokens_.accept(".")) {
      value = parse_member(std::move(value));
    } else if (tokens_.accept("->")) {
      value = parse_member(apply_prefix("*", std::move(value)));
    } else if (tokens_.at("++") || tokens_.at("--")) {
      value = make_increment(tokens_.take().text, std::move(value), true);
    } else {
      return value;
    }
  }
}

expression_ptr parser::parse_member(expression_ptr object) {
  require_kind(*object, type_kind::structure, "a struct");
  const token& name = tokens_.expect_identifier();
  const std::vector<field>& fields = object->type->fields;
  const auto found = std::ranges::find(fields, name.text, &field::name);
  if (found == fields.end()) {
    throw error(name.where, "there is no field '" + std::string(name.text) + "'");
  }
  return make_typed<member_access>(found->type, std::move(object),
                                   static_cast<std::size_t>(found - fields.begin()));
}

expression_ptr parser::parse_primary() {
  if (tokens_.accept("(")) {
    expression_ptr inner = parse_expression();
    tokens_.expect(")");
    return inner;
  }
  if (tokens_.peek().kind == token_kind::number) {
    return make_typed<literal>(program_.int_type(), tokens_.expect_number());
  }
  if (tokens_.at("true") || tokens_.at("false")) {
    return make_typed<literal>(program_.bool_type(), tokens_.take().text == "true" ? 1 : 0);
  }
  if (const std::optional<builtin> function = find_builtin(tokens_.peek().text)) {
    return parse_builtin_call(*function);
  }
  if (at_type()) {
    return parse_constructor();
  }
  if (tokens_.peek().kind != token_kind::identifier) {
    tokens_.fail_expecting("an expression");
  }
  const token& name = tokens_.take();
  entity* const named = find(name.text);
  if (named == nullptr || named->kind == entity_kind::structure) {
    throw error(name.where, "no variable or function is named '" + std::string(name.text) + "'");
  }
  if (named->kind == entity_kind::function) {
    return parse_call(named, name.where);
  }
  return make_typed<variable_reference>(named->type, named);
}

std::vector<expression_ptr> parser::parse_arguments() {
  std::vector<expression_ptr> arguments;
  tokens_.expect("(");
  while (!tokens_.accept(")")) {
    if (!arguments.empty()) {
      tokens_.expect(",");
    }
    arguments.push_back(parse_assignment());
  }
  return arguments;
}

expression_ptr parser::parse_constructor() {
  const position where = tokens_.peek().where;
  const data_type* const type = parse_value_type();
  auto made = make_typed<constructor>(type, parse_arguments());
  if (made->arguments.empty()) {
    return made;
  }
  const bool is_scalar = type->kind <= type_kind::integer;
  require_count(where, made->arguments.size(), is_scalar ? 1 : type->count + type->fields.size());
  for (std::size_t index = 0; index < made->arguments.size(); ++index) {
    expression_ptr& argument = made->arguments[index];
    const data_type* part = type->fields.empty() ? type->element : type->fields[index].type;
    if (is_scalar) {
      part = argument->type == program_.bool_type() ? argument->type : program_.int_type();
    }
    argument = require(std::move(argument), part);
  }
  return made;
}

expression_ptr parser::parse_builtin_call(builtin function) {
  const position where = tokens_.take().where;
  const data_type* const type =
      function == builtin::barrier ? program_.void_type() : program_.int_type();
  auto made = make_typed<builtin_call>(type, function, parse_arguments());
  require_count(where, made->arguments.size(), syntax_of(function).argument_count);
  for (expression_ptr& argument : made->arguments) {
    argument = require(std::move(argument), type);
  }
  return made;
}

expression_ptr parser::parse_call(entity* callee, position where) {
  auto made = make_typed<call>(callee->type, callee, parse_arguments());
  require_count(where, made->arguments.size(), callee->parameters.size());
  for (std::size_t index = 0; index < made->arguments.size(); ++index) {
    expression_ptr& argument = made->arguments[index];
    argument = require(std::move(argument), callee->parameters[index]->type);
    if (callee->parameters[index]->mode != parameter_mode::in) {
      require_writable(*argument);
    }
  }
  return made;
}

}  // namespace class_tree
