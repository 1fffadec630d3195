#include <optional>
#include <set>
#include <utility>

#include "class_tree/compiler/parser.hpp"

namespace class_tree {

namespace {

// The default counts as a case with no value.
void require_new_cases(const switch_case& clause, std::set<std::optional<std::int32_t>>& seen) {
  bool repeats = clause.is_default && !seen.insert(std::nullopt).second;
  for (std::size_t index = 0; index + 1 < clause.children.size(); ++index) {
    repeats = repeats || !seen.insert(case_value(*clause.children[index])).second;
  }
  if (repeats) {
    throw error(clause.where, "this case is already in the switch");
  }
}

}  // namespace

node_ptr parser::parse_block_item() {
  if (tokens_.at("struct")) {
    return parse_struct();
  }
  return at_declaration() ? parse_variables(entity_kind::local) : parse_statement();
}

// The caller opens the scope, which a function's body shares with its parameters.
node_ptr parser::parse_braces() {
  auto made = make<block>(nullptr);
  made->where = tokens_.peek().where;
  tokens_.expect("{");
  while (!tokens_.accept("}")) {
    made->children.push_back(parse_block_item());
  }
  return made;
}

node_ptr parser::parse_statement() {
  const nested level(*this);
  const position where = tokens_.peek().where;
  scopes_.emplace_back();
  node_ptr made = parse_unplaced_statement();
  scopes_.pop_back();
  made->where = where;
  return made;
}

node_ptr parser::parse_unplaced_statement() {
  if (tokens_.at("{")) {
    return parse_braces();
  }
  if (tokens_.accept(";")) {
    return make<block>(nullptr);
  }
  if (tokens_.at("if")) {
    return parse_if();
  }
  if (tokens_.accept("for")) {
    return parse_for();
  }
  if (tokens_.accept("while")) {
    node_ptr condition = parse_parenthesised(program_.bool_type());
    return make<for_statement>(nullptr, nullptr, std::move(condition), parse_loop_body(), nullptr);
  }
  if (tokens_.accept("do")) {
    node_ptr body = parse_loop_body();
    tokens_.expect("while");
    node_ptr condition = parse_parenthesised(program_.bool_type());
    tokens_.expect(";");
    return make<do_statement>(nullptr, std::move(body), std::move(condition));
  }
  if (tokens_.accept("switch")) {
    return parse_switch();
  }
  const bool is_jump = tokens_.at("return") || tokens_.at("break") || tokens_.at("continue");
  return is_jump ? parse_jump() : parse_expression_statement();
}

node_ptr parser::parse_expression_statement() {
  node_ptr made = make<expression_statement>(nullptr, parse_expression());
  tokens_.expect(";");
  return made;
}

node_ptr parser::parse_parenthesised(const data_type* type) {
  tokens_.expect("(");
  node_ptr value = require(parse_expression(), type);
  tokens_.expect(")");
  return value;
}

node_ptr parser::parse_if() {
  node_ptr first;
  node_ptr* last = &first;
  while (tokens_.accept("if")) {
    node_ptr condition = parse_parenthesised(program_.bool_type());
    *last = make<if_statement>(nullptr, std::move(condition), parse_statement(), nullptr);
    last = &(*last)->children[2];
    if (!tokens_.accept("else")) {
      return first;
    }
  }
  *last = parse_statement();
  return first;
}

node_ptr parser::parse_for() {
  tokens_.expect("(");
  node_ptr initialiser;
  if (!tokens_.accept(";")) {
    initialiser =
        at_declaration() ? parse_variables(entity_kind::local) : parse_expression_statement();
  }
  node_ptr condition =
      tokens_.at(";") ? nullptr : require(parse_expression(), program_.bool_type());
  tokens_.expect(";");
  node_ptr update = tokens_.at(")") ? nullptr : parse_expression();
  tokens_.expect(")");
  return make<for_statement>(nullptr, std::move(initialiser), std::move(condition),
                             parse_loop_body(), std::move(update));
}

node_ptr parser::parse_loop_body() {
  ++open_loops_;
  node_ptr body = parse_statement();
  --open_loops_;
  return body;
}

node_ptr parser::parse_switch() {
  auto made = make<switch_statement>(nullptr, parse_parenthesised(program_.int_type()));
  std::set<std::optional<std::int32_t>> seen;
  tokens_.expect("{");
  ++open_switches_;
  while (!tokens_.accept("}")) {
    require_new_cases(made->children.emplace_back(parse_case())->as<switch_case>(), seen);
  }
  --open_switches_;
  return made;
}

// Each case is a scope.
node_ptr parser::parse_case() {
  auto made = make<switch_case>(nullptr);
  made->where = tokens_.peek().where;
  const auto at_label = [&] { return tokens_.at("case") || tokens_.at("default"); };
  do {
    if (!made->is_default && tokens_.accept("default")) {
      made->is_default = true;
    } else {
      tokens_.expect("case");
      if (!case_value(*made->children.emplace_back(parse_prefix()))) {
        throw error(made->where, "the value of a case must be a number");
      }
    }
    tokens_.expect(":");
  } while (at_label());
  node_ptr body = make<block>(nullptr);
  scopes_.emplace_back();
  while (!at_label() && !tokens_.at("}")) {
    body->children.push_back(parse_block_item());
  }
  scopes_.pop_back();
  const bool is_braced =
      body->children.size() == 1 && body->children[0]->kind() == node_kind::block;
  made->children.push_back(std::move(is_braced ? body->children[0] : body));
  return made;
}

node_ptr parser::parse_jump() {
  const token& keyword = tokens_.take();
  node_ptr made;
  if (keyword.text == "return") {
    const bool is_void = function_->type == program_.void_type();
    made = make<return_statement>(nullptr,
                                  is_void ? nullptr : require(parse_expression(), function_->type));
  } else if (keyword.text == "break" && open_loops_ + open_switches_ != 0) {
    made = make<break_statement>(nullptr);
  } else if (open_loops_ != 0) {
    made = make<continue_statement>(nullptr);
  } else {
    throw error(keyword.where, "'" + std::string(keyword.text) + "' is outside any loop");
  }
  tokens_.expect(";");
  return made;
}

}  // namespace class_tree
