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
  node_ptr parse_item();
  entity* parse_fields(std::vector<token>& names);
  node_ptr parse_struct();
  node_ptr parse_interface_block(entity_kind kind);
  node_ptr parse_variables(entity_kind kind);
  node_ptr parse_declarator(entity variable);
  node_ptr parse_function(bool is_native, std::uint32_t workgroup_size);
  entity* parse_parameter();

  // parse_statements.cpp
  node_ptr parse_block_item();
  node_ptr parse_braces();
  node_ptr parse_statement();
  node_ptr parse_unplaced_statement();
  node_ptr parse_expression_statement();
  node_ptr parse_parenthesised(const data_type* type);
  node_ptr parse_if();
  node_ptr parse_for();
  node_ptr parse_loop_body();
  node_ptr parse_switch();
  node_ptr parse_case();
  node_ptr parse_jump();

  // parse_expressions.cpp
  static node_ptr require(node_ptr value, const data_type* type);
  static void require_writable(const node& place);
  node_ptr parse_expression();
  node_ptr parse_assignment();
  node_ptr parse_conditional(node_ptr condition);
  node_ptr parse_binary(int weakest);
  node_ptr make_binary(opcode operation, node_ptr left, node_ptr right) const;
  node_ptr make_increment(std::string_view text, node_ptr place, bool is_postfix) const;
  node_ptr parse_prefix();
  node_ptr apply_prefix(std::string_view text, node_ptr operand);
  node_ptr parse_postfix();
  node_ptr parse_member(node_ptr object);
  node_ptr parse_primary();
  std::vector<node_ptr> parse_arguments();
  node_ptr parse_constructor();
  node_ptr parse_call(entity* callee, position where);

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
