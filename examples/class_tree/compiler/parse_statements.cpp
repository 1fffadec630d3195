#include <optional>
#include <set>
#include <utility>

#include "class_tree/compiler/parser.hpp"

namespace class_tree {

namespace {

// The default counts as a case with no value.
void require_new_cases(const switch_case& clause, std::set<std::optional<std::int32_t>>& seen) {
  bool repeats = clause.is_default && !seen.insert(std::nullopt).second;
  for (const expression_ptr& label : clause.values) {
    repeats = repeats || !seen.insert(case_value(*label)).second;
  }
  if (repeats) {
    throw error(clause.where, "this case is already in the switch");
  }
}

}  // namespace

statement_ptr parser::parse_block_item() {
  if (tokens_.at("struct")) {
    return parse_struct();
  }
  return at_declaration() ? parse_variables(entity_kind::local) : parse_statement();
}

// The caller opens the scope, which a function's body shares with its parameters.
std::unique_ptr<block> parser::parse_braces() {
  auto made = std::make_unique<block>();
  made->where = tokens_.peek().where;
  tokens_.expect("{");
  while (!tokens_.accept("}")) {
    made->statements.push_back(parse_block_item());
  }
  return made;
}

statement_ptr parser::parse_statement() {
  const nested level(*this);
  const position where = tokens_.peek().where;
  scopes_.emplace_back();
  statement_ptr made = parse_unplaced_statement();
  scopes_.pop_back();
  made->where = where;
  return made;
}

statement_ptr parser::parse_unplaced_statement() {
  if (tokens_.at("{")) {
    return parse_braces();
  }
  if (tokens_.accept(";")) {
    return std::make_unique<block>();
  }
  if (tokens_.at("if")) {
    return parse_if();
  }
  if (tokens_.accept("for")) {
    return parse_for();
  }
  if (tokens_.accept("while")) {
    expression_ptr condition = parse_parenthesised(program_.bool_type());
    return make<while_statement>(std::move(condition), parse_loop_body());
  }
  if (tokens_.accept("do")) {
    statement_ptr body = parse_loop_body();
    tokens_.expect("while");
    expression_ptr condition = parse_parenthesised(program_.bool_type());
    tokens_.expect(";");
    return make<do_statement>(std::move(body), std::move(condition));
  }
  if (tokens_.accept("switch")) {
    return parse_switch();
  }
  const bool is_jump = tokens_.at("return") || tokens_.at("break") || tokens_.at("continue");
  return is_jump ? parse_jump() : parse_expression_statement();
}

statement_ptr parser::parse_expression_statement() {
  statement_ptr made = make<expression_statement>(parse_expression());
  tokens_.expect(";");
  return made;
}

expression_ptr parser::parse_parenthesised(const data_type* type) {
  tokens_.expect("(");
  expression_ptr value = require(parse_expression(), type);
  tokens_.expect(")");
  return value;
}

statement_ptr parser::parse_if() {
  statement_ptr first;
  statement_ptr* last = &first;
  while (tokens_.accept("if")) {
    expression_ptr condition = parse_parenthesised(program_.bool_type());
    *last = make<if_statement>(std::move(condition), parse_statement(), nullptr);
    last = &(*last)->as<if_statement>().if_false;
    if (!tokens_.accept("else")) {
      return first;
    }
  }
  *last = parse_statement();
  return first;
}

statement_ptr parser::parse_for() {
  tokens_.expect("(");
  statement_ptr initialiser;
  if (!tokens_.accept(";")) {
    initialiser =
        at_declaration() ? parse_variables(entity_kind::local) : parse_expression_statement();
  }
  expression_ptr condition =
      tokens_.at(";") ? nullptr : require(parse_expression(), program_.bool_type());
  tokens_.expect(";");
  expression_ptr update = tokens_.at(")") ? nullptr : parse_expression();
  tokens_.expect(")");
  return make<for_statement>(std::move(initialiser), std::move(condition), std::move(update),
                             parse_loop_body());
}

statement_ptr parser::parse_loop_body() {
  ++open_loops_;
  statement_ptr body = parse_statement();
  --open_loops_;
  return body;
}

statement_ptr parser::parse_switch() {
  auto made = std::make_unique<switch_statement>();
  made->selector = parse_parenthesised(program_.int_type());
  std::set<std::optional<std::int32_t>> seen;
  tokens_.expect("{");
  ++open_switches_;
  while (!tokens_.accept("}")) {
    require_new_cases(*made->cases.emplace_back(parse_case()), seen);
  }
  --open_switches_;
  return made;
}

// Each case is a scope.
std::unique_ptr<switch_case> parser::parse_case() {
  auto made = std::make_unique<switch_case>();
  made->where = tokens_.peek().where;
  const auto at_label = [&] { return tokens_.at("case") || tokens_.at("default"); };
  do {
    if (!made->is_default && tokens_.accept("default")) {
      made->is_default = true;
    } else {
      tokens_.expect("case");
      if (!case_value(*made->values.emplace_back(parse_prefix()))) {
        throw error(made->where, "the value of a case must be a number");
      }
    }
    tokens_.expect(":");
  } while (at_label());
  auto body = std::make_unique<block>();
  scopes_.emplace_back();
  while (!at_label() && !tokens_.at("}")) {
    body->statements.push_back(parse_block_item());
  }
  scopes_.pop_back();
  if (body->statements.size() == 1 && body->statements[0]->is<block>()) {
    body.reset(&body->statements[0].release()->as<block>());
  }
  made->body = std::move(body);
  return made;
}

statement_ptr parser::parse_jump() {
  const token& keyword = tokens_.take();
  statement_ptr made;
  if (keyword.text == "return") {
    const bool is_void = function_->type == program_.void_type();
    made = make<return_statement>(is_void ? nullptr : require(parse_expression(), function_->type));
  } else if (keyword.text == "break" && open_loops_ + open_switches_ != 0) {
    made = std::make_unique<break_statement>();
  } else if (open_loops_ != 0) {
    made = std::make_unique<continue_statement>();
  } else {
    throw error(keyword.where, "'" + std::string(keyword.text) + "' is outside any loop");
  }
  tokens_.expect(";");
  return made;
}

}  // namespace class_tree
