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

void require_kind(const node& value, type_kind kind, const std::string& what) {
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

bool all_constant(const std::vector<node_ptr>& operands) {
  return std::ranges::all_of(operands, [](const node_ptr& item) { return item->is_constant; });
}

}  // namespace

node_ptr parser::require(node_ptr value, const data_type* type) {
  if (value->type != type) {
    throw error(value->where,
                "expected '" + print(*type) + "', but this is '" + print(*value->type) + "'");
  }
  return value;
}

void parser::require_writable(const node& place) {
  const node& base = base_of(place);
  if (base.kind() != node_kind::dereference &&
      (base.kind() != node_kind::variable_reference || !target_of(base)->is_writable())) {
    throw error(place.where, "this is not a variable that can be written");
  }
}

node_ptr parser::parse_expression() {
  node_ptr first = parse_assignment();
  if (!tokens_.at(",")) {
    return first;
  }
  node_ptr list = make<comma>(nullptr, std::move(first));
  while (tokens_.accept(",")) {
    list->type = list->children.emplace_back(parse_assignment())->type;
  }
  return list;
}

node_ptr parser::parse_assignment() {
  const nested level(*this);
  node_ptr left = parse_binary(precedence::logical_or);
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
  node_ptr value = require(parse_assignment(), type);
  if (text == "=") {
    return make<assignment>(type, std::move(left), std::move(value));
  }
  auto made = make<compound_assignment>(type, require(std::move(left), program_.int_type()),
                                        std::move(value));
  made->operation = *find_operator(text.substr(0, text.size() - 1), false);
  return made;
}

node_ptr parser::parse_conditional(node_ptr condition) {
  node_ptr if_true = parse_expression();
  const data_type* const type = if_true->type;
  tokens_.expect(":");
  node_ptr if_false = require(parse_assignment(), type);
  return make<conditional>(type, require(std::move(condition), program_.bool_type()),
                           std::move(if_true), std::move(if_false));
}

node_ptr parser::parse_binary(int weakest) {
  const data_type* const boolean = program_.bool_type();
  node_ptr left = parse_prefix();
  while (binding_of(tokens_.peek().text) >= weakest) {
    const std::string_view text = tokens_.take().text;
    node_ptr right = parse_binary(binding_of(text) + 1);
    if (const std::optional<opcode> operation = find_operator(text, false)) {
      left = make_binary(*operation, std::move(left), std::move(right));
      continue;
    }
    left = require(std::move(left), boolean);
    right = require(std::move(right), boolean);
    left = text == "&&" ? node_ptr(make<logical_and>(boolean, std::move(left), std::move(right)))
                        : make<logical_or>(boolean, std::move(left), std::move(right));
  }
  return left;
}

node_ptr parser::make_binary(opcode operation, node_ptr left, node_ptr right) const {
  const bool is_equality = operation == opcode::equal || operation == opcode::not_equal;
  const type_kind kind = left->type->kind;
  if (!is_equality || (kind != type_kind::boolean && kind != type_kind::pointer)) {
    left = require(std::move(left), program_.int_type());
  }
  right = require(std::move(right), left->type);
  auto made = make<binary>(is_arithmetic(operation) ? program_.int_type() : program_.bool_type(),
                           std::move(left), std::move(right));
  made->operation = operation;
  made->is_constant = all_constant(made->children);
  return made;
}

node_ptr parser::make_increment(std::string_view text, node_ptr place, bool is_postfix) const {
  require_writable(*place);
  auto made = make<increment>(program_.int_type(), require(std::move(place), program_.int_type()));
  made->operation = text == "++" ? opcode::add : opcode::subtract;
  made->is_postfix = is_postfix;
  return made;
}

node_ptr parser::parse_prefix() {
  const token& next = tokens_.peek();
  if (!find_operator(next.text, true) && next.text != "*" && next.text != "&" &&
      next.text != "++" && next.text != "--") {
    return parse_postfix();
  }
  const nested level(*this);
  tokens_.take();
  node_ptr made = apply_prefix(next.text, parse_prefix());
  made->where = next.where;
  return made;
}

node_ptr parser::apply_prefix(std::string_view text, node_ptr operand) {
  if (const std::optional<opcode> operation = find_operator(text, true)) {
    const data_type* const type = text == "!" ? program_.bool_type() : program_.int_type();
    return make_unary(*operation, require(std::move(operand), type));
  }
  if (text == "*") {
    require_kind(*operand, type_kind::pointer, "a pointer");
    return make_dereference(std::move(operand));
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
  return make<address_of>(type, std::move(operand));
}

node_ptr parser::parse_postfix() {
  const position where = tokens_.peek().where;
  node_ptr value = parse_primary();
  value->where = value->where.line == 0 ? where : value->where;
  while (true) {
    if (tokens_.accept("[")) {
      require_kind(*value, type_kind::array, "an array");
      const data_type* const element = value->type->element;
      node_ptr index = require(parse_expression(), program_.int_type());
      value = make<subscript>(element, std::move(value), std::move(index));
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

node_ptr parser::parse_member(node_ptr object) {
  require_kind(*object, type_kind::structure, "a struct");
  const token& name = tokens_.expect_identifier();
  const std::vector<field>& fields = object->type->fields;
  const auto found = std::ranges::find(fields, name.text, &field::name);
  if (found == fields.end()) {
    throw error(name.where, "there is no field '" + std::string(name.text) + "'");
  }
  return make_member(std::move(object), static_cast<std::size_t>(found - fields.begin()));
}

node_ptr parser::parse_primary() {
  if (tokens_.accept("(")) {
    node_ptr inner = parse_expression();
    tokens_.expect(")");
    return inner;
  }
  if (tokens_.peek().kind == token_kind::number) {
    return make_literal(program_.int_type(), tokens_.expect_number());
  }
  if (tokens_.at("true") || tokens_.at("false")) {
    return make_literal(program_.bool_type(), tokens_.take().text == "true" ? 1 : 0);
  }
  if (tokens_.accept("barrier")) {
    tokens_.expect("(");
    tokens_.expect(")");
    return make<barrier>(program_.void_type());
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
  return named->kind == entity_kind::function ? parse_call(named, name.where) : refer_to(named);
}

std::vector<node_ptr> parser::parse_arguments() {
  std::vector<node_ptr> arguments;
  tokens_.expect("(");
  while (!tokens_.accept(")")) {
    if (!arguments.empty()) {
      tokens_.expect(",");
    }
    arguments.push_back(parse_assignment());
  }
  return arguments;
}

node_ptr parser::parse_constructor() {
  const position where = tokens_.peek().where;
  const data_type* const type = parse_value_type();
  node_ptr made = make<constructor>(type);
  made->children = parse_arguments();
  made->is_constant = all_constant(made->children);
  if (made->children.empty()) {
    return made;
  }
  const bool is_scalar = type->kind <= type_kind::integer;
  require_count(where, made->children.size(), is_scalar ? 1 : type->count + type->fields.size());
  for (std::size_t index = 0; index < made->children.size(); ++index) {
    node_ptr& argument = made->children[index];
    const data_type* part = type->fields.empty() ? type->element : type->fields[index].type;
    if (is_scalar) {
      part = argument->type == program_.bool_type() ? argument->type : program_.int_type();
    }
    argument = require(std::move(argument), part);
  }
  return made;
}

node_ptr parser::parse_call(entity* callee, position where) {
  auto made = make<call>(callee->type);
  made->target = callee;
  made->children = parse_arguments();
  require_count(where, made->children.size(), callee->parameters.size());
  for (std::size_t index = 0; index < made->children.size(); ++index) {
    node_ptr& argument = made->children[index];
    argument = require(std::move(argument), callee->parameters[index]->type);
    if (callee->parameters[index]->mode != parameter_mode::in) {
      require_writable(*argument);
    }
  }
  return made;
}

}  // namespace class_tree
