#include <algorithm>
#include <iterator>
#include <utility>

#include "class_tree/compiler/parser.hpp"

namespace class_tree {

namespace {

constexpr int nesting_limit = 64;
constexpr std::size_t size_limit = 1U << 20U;

// Whether it is made of literals, constructors and operators that have no effect.
bool is_constant(expression& value) {
  std::vector<node*> waiting{&value};
  while (!waiting.empty()) {
    node& item = *waiting.back();
    waiting.pop_back();
    if (!item.is<literal>() && !item.is<constructor>() && !item.is<unary>() && !item.is<binary>()) {
      return false;
    }
    std::ranges::copy(children_of(item), std::back_inserter(waiting));
  }
  return true;
}

}  // namespace

parser::nested::nested(parser& owner) : depth_(owner.depth_) {
  if (++depth_ > nesting_limit) {
    throw error(owner.tokens_.peek().where, "this is nested too deeply");
  }
}

entity* parser::find(std::string_view name) const {
  for (std::size_t level = scopes_.size(); level != 0; --level) {
    if (const auto found = scopes_[level - 1].find(name); found != scopes_[level - 1].end()) {
      return found->second;
    }
  }
  return nullptr;
}

void parser::declare(const token& name, entity* named) {
  if (entity* const outer = find(name.text)) {
    outer->is_hidden_somewhere = true;
  }
  if (!scopes_.back().try_emplace(name.text, named).second) {
    throw error(name.where, "'" + named->name + "' is already declared");
  }
}

bool parser::at_type() const {
  if (tokens_.peek().kind == token_kind::identifier) {
    const entity* const named = find(tokens_.peek().text);
    return named != nullptr && named->kind == entity_kind::structure && named->instance == nullptr;
  }
  return tokens_.at("int") || tokens_.at("bool") || tokens_.at("void") || tokens_.at("thread");
}

// A type also starts a constructor.
bool parser::at_declaration() {
  if (!at_type()) {
    return tokens_.at("const");
  }
  const std::size_t start = tokens_.mark();
  parse_type();
  const bool is_constructor = tokens_.at("(");
  tokens_.rewind(start);
  return !is_constructor;
}

const data_type* parser::parse_type() {
  tokens_.accept("thread");
  if (!at_type() || tokens_.at("thread")) {
    tokens_.fail_expecting("a type");
  }
  const std::string_view name = tokens_.take().text;
  if (name == "void") {
    return program_.void_type();
  }
  const data_type* type = name == "int"    ? program_.int_type()
                          : name == "bool" ? program_.bool_type()
                                           : find(name)->type;
  while (tokens_.at("*") || tokens_.at("[")) {
    const token& suffix = tokens_.take();
    if (suffix.text == "*") {
      type = program_.pointer_to(type);
      continue;
    }
    const auto count = static_cast<std::size_t>(tokens_.expect_number());
    if (count == 0 || count > size_limit / type->size) {
      throw error(suffix.where, "this array is empty or too large");
    }
    type = program_.array_of(type, count);
    tokens_.expect("]");
  }
  return type;
}

const data_type* parser::parse_value_type() {
  if (tokens_.at("void")) {
    tokens_.fail_expecting("the type of a value");
  }
  return parse_type();
}

void parser::parse_unit() {
  scopes_ = {{{"invocation_id", program_.invocation_id()}}};
  while (tokens_.peek().kind != token_kind::end) {
    const position where = tokens_.peek().where;
    program_.root->items.emplace_back(parse_item())->where = where;
  }
}

// The `(64)` of `compute(64)`.
std::uint32_t parser::parse_qualifier_number(std::uint32_t otherwise) {
  if (!tokens_.accept("(")) {
    return otherwise;
  }
  const auto value = static_cast<std::uint32_t>(tokens_.expect_number());
  tokens_.expect(")");
  return value;
}

statement_ptr parser::parse_item() {
  if (tokens_.at("struct")) {
    return parse_struct();
  }
  if (tokens_.at("buffer") || tokens_.at("uniform")) {
    const auto kind = tokens_.take().text == "buffer" ? entity_kind::buffer : entity_kind::uniform;
    next_binding_ = parse_qualifier_number(next_binding_);
    return tokens_.peek(1).text == "{" ? parse_interface_block(kind) : parse_variables(kind);
  }
  if (tokens_.accept("shared")) {
    return parse_variables(entity_kind::shared);
  }
  if (tokens_.accept("compute")) {
    return parse_function(false, std::max(parse_qualifier_number(1), 1U));
  }
  const bool is_native = tokens_.accept("native");
  const std::size_t start = tokens_.mark();
  tokens_.accept("const");
  parse_type();
  const bool is_function = is_native || tokens_.peek(1).text == "(";
  tokens_.rewind(start);
  return is_function ? parse_function(is_native, 0) : parse_variables(entity_kind::global);
}

// `Name { fields };`. It declares the name, and adds the fields' names to `names`.
entity* parser::parse_fields(std::vector<token>& names) {
  const token& name = tokens_.expect_identifier();
  std::vector<field> fields;
  tokens_.expect("{");
  std::unordered_map<std::string_view, bool> seen;
  do {
    const data_type* const type = parse_value_type();
    const token& member = names.emplace_back(tokens_.expect_identifier());
    if (std::exchange(seen[member.text], true)) {
      throw error(member.where, "'" + std::string(member.text) + "' is already a field");
    }
    program_.reserve_name(fields.emplace_back(field{std::string(member.text), type}).name);
    tokens_.expect(";");
  } while (!tokens_.accept("}"));
  tokens_.expect(";");
  entity* const made = program_.add_structure(std::string(name.text), std::move(fields));
  if (made->type->size > size_limit) {
    throw error(name.where, "this struct is too large");
  }
  declare(name, made);
  return made;
}

statement_ptr parser::parse_struct() {
  auto definition = std::make_unique<type_definition>();
  definition->where = tokens_.take().where;
  std::vector<token> names;
  definition->target = parse_fields(names);
  definition->target->is_local_type = scopes_.size() > 1;
  return definition;
}

statement_ptr parser::parse_interface_block(entity_kind kind) {
  std::vector<token> names;
  entity* const layout = parse_fields(names);
  layout->instance = program_.add({kind, program_.fresh_name("block"), layout->type});
  layout->instance->binding = next_binding_++;
  for (std::size_t index = 0; index < names.size(); ++index) {
    const field& member = layout->type->fields[index];
    declare(names[index], program_.add({.kind = kind,
                                        .name = member.name,
                                        .type = member.type,
                                        .instance = layout->instance,
                                        .field = index}));
  }
  return make<type_definition>(layout);
}

statement_ptr parser::parse_variables(entity_kind kind) {
  const bool is_const = tokens_.accept("const");
  const data_type* const type = parse_value_type();
  auto list = std::make_unique<declaration_list>();
  list->where = tokens_.peek().where;
  do {
    list->declarations.push_back(parse_declarator({kind, "", type, is_const}));
  } while (tokens_.accept(","));
  tokens_.expect(";");
  if (list->declarations.size() == 1) {
    return std::move(list->declarations[0]);
  }
  return list;
}

std::unique_ptr<variable_declaration> parser::parse_declarator(entity variable) {
  const token& name = tokens_.expect_identifier();
  variable.name = name.text;
  expression_ptr initialiser;
  if (variable.kind <= entity_kind::global && tokens_.accept("=")) {
    initialiser = require(parse_assignment(), variable.type);
    if (variable.kind == entity_kind::global && !is_constant(*initialiser)) {
      throw error(initialiser->where, "the initialiser of a global must be constant");
    }
  }
  if (variable.kind == entity_kind::buffer || variable.kind == entity_kind::uniform) {
    variable.binding = next_binding_++;
  }
  auto made = make<variable_declaration>(program_.add(std::move(variable)), std::move(initialiser));
  declare(name, made->target);
  made->where = name.where;
  return made;
}

statement_ptr parser::parse_function(bool is_native, std::uint32_t workgroup_size) {
  const data_type* const result = parse_type();
  const token& name = tokens_.expect_identifier();
  entity* const function = program_.add({entity_kind::function, std::string(name.text), result});
  function->workgroup_size = workgroup_size;
  declare(name, function);
  function_ = function;
  scopes_.emplace_back();
  tokens_.expect("(");
  while (!tokens_.accept(")")) {
    if (!function->parameters.empty()) {
      tokens_.expect(",");
    }
    function->parameters.push_back(parse_parameter());
  }
  if (workgroup_size != 0 && (result != program_.void_type() || !function->parameters.empty())) {
    throw error(name.where, "an entry point takes nothing and returns void");
  }
  if (is_native) {
    tokens_.expect(";");
  }
  auto definition = make<function_definition>(function, is_native ? nullptr : parse_braces());
  scopes_.pop_back();
  return definition;
}

entity* parser::parse_parameter() {
  const bool is_const = tokens_.accept("const");
  parameter_mode mode = parameter_mode::in;
  if (!is_const && (tokens_.at("out") || tokens_.at("inout"))) {
    mode = tokens_.take().text == "out" ? parameter_mode::out : parameter_mode::inout;
  }
  const data_type* const type = parse_value_type();
  const token& name = tokens_.expect_identifier();
  entity* const parameter =
      program_.add({entity_kind::parameter, std::string(name.text), type, is_const, mode});
  declare(name, parameter);
  return parameter;
}

std::unique_ptr<program> parse(std::string_view source) {
  auto result = std::make_unique<program>();
  parser(source, *result).parse_unit();
  return result;
}

}  // namespace class_tree
