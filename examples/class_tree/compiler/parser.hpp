// A recursive-descent parser that resolves names and checks types as it goes. Chains of operators
// and of `else if` are read in loops, and other nesting is limited.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "class_tree/compiler/make.hpp"
#include "class_tree/compiler/program.hpp"
#include "class_tree/compiler/tokens.hpp"

namespace class_tree {

class parser {
 public:
  parser(std::string_view source, program& result) : tokens_(source), program_(result) {}

  void parse_unit();

 private:
  // One more level of nesting for as long as it lives.
  class nested {
   public:
    explicit nested(parser& owner);
    nested(const nested&) = delete;
    ~nested() { --depth_; }

   private:
    int& depth_;
  };

  // parse_declarations.cpp
  entity* find(std::string_view name) const;
  void declare(const token& name, entity* named);
  bool at_type() const;
  bool at_declaration();
  const data_type* parse_type();
  const data_type* parse_value_type();
  std::uint32_t parse_qualifier_number(std::uint32_t otherwise);
  statement_ptr parse_item();
  entity* parse_fields(std::vector<token>& names);
  statement_ptr parse_struct();
  statement_ptr parse_interface_block(entity_kind kind);
  statement_ptr parse_variables(entity_kind kind);
  std::unique_ptr<variable_declaration> parse_declarator(entity variable);
  statement_ptr parse_function(bool is_native, std::uint32_t workgroup_size);
  entity* parse_parameter();

  // parse_statements.cpp
  statement_ptr parse_block_item();
  std::unique_ptr<block> parse_braces();
  statement_ptr parse_statement();
  statement_ptr parse_unplaced_statement();
  statement_ptr parse_expression_statement();
  expression_ptr parse_parenthesised(const data_type* type);
  statement_ptr parse_if();
  statement_ptr parse_for();
  statement_ptr parse_loop_body();
  statement_ptr parse_switch();
  std::unique_ptr<switch_case> parse_case();
  statement_ptr parse_jump();

  // parse_expressions.cpp
  static expression_ptr require(expression_ptr value, const data_type* type);
  static void require_writable(const expression& place);
  expression_ptr parse_expression();
  expression_ptr parse_assignment();
  expression_ptr parse_conditional(expression_ptr condition);
  expression_ptr parse_binary(int weakest);
  expression_ptr make_binary(opcode operation, expression_ptr left, expression_ptr right) const;
  expression_ptr make_increment(std::string_view text, expression_ptr place, bool is_postfix) const;
  expression_ptr parse_prefix();
  expression_ptr apply_prefix(std::string_view text, expression_ptr operand);
  expression_ptr parse_postfix();
  expression_ptr parse_member(expression_ptr object);
  expression_ptr parse_primary();
  std::vector<expression_ptr> parse_arguments();
  expression_ptr parse_constructor();
  expression_ptr parse_builtin_call(builtin function);
  expression_ptr parse_call(entity* callee, position where);

  token_stream tokens_;
  program& program_;
  std::vector<std::unordered_map<std::string_view, entity*>> scopes_;
  const entity* function_ = nullptr;
  std::uint32_t next_binding_ = 0;
  int depth_ = 0;
  int open_loops_ = 0;
  int open_switches_ = 0;
};

}  // namespace class_tree
