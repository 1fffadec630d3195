// The syntax tree of a small C-like shading language. Nothing in this folder knows of Heddle.
// Hana's macro takes no default values, so make a node with `T()` or `T{}`, which zero its members.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include <boost/hana/define_struct.hpp>

#include "class_tree/compiler/node.hpp"
#include "class_tree/compiler/operators.hpp"

namespace class_tree {

struct translation_unit : concrete<node_kind::translation_unit, statement> {
  BOOST_HANA_DEFINE_STRUCT(translation_unit, (std::vector<statement_ptr>, items));
};

struct block : concrete<node_kind::block, statement> {
  BOOST_HANA_DEFINE_STRUCT(block, (std::vector<statement_ptr>, statements));
};

// The body is null for a native function.
struct function_definition : concrete<node_kind::function_definition, statement> {
  BOOST_HANA_DEFINE_STRUCT(function_definition, (entity*, target), (std::unique_ptr<block>, body));
};

// A struct or an interface block.
struct type_definition : concrete<node_kind::type_definition, statement> {
  BOOST_HANA_DEFINE_STRUCT(type_definition, (entity*, target));
};

// With no initialiser, the variable starts as zero.
struct variable_declaration : concrete<node_kind::variable_declaration, statement> {
  BOOST_HANA_DEFINE_STRUCT(variable_declaration, (entity*, target), (expression_ptr, initialiser));
};

struct declaration_list : concrete<node_kind::declaration_list, statement> {
  BOOST_HANA_DEFINE_STRUCT(declaration_list,
                           (std::vector<std::unique_ptr<variable_declaration>>, declarations));
};

struct if_statement : concrete<node_kind::if_statement, statement> {
  BOOST_HANA_DEFINE_STRUCT(if_statement, (expression_ptr, condition), (statement_ptr, if_true),
                           (statement_ptr, if_false));
  ~if_statement() override { destroy_descendants(*this); }
};

// Any of the first three may be null.
struct for_statement : concrete<node_kind::for_statement, statement> {
  BOOST_HANA_DEFINE_STRUCT(for_statement, (statement_ptr, initialiser), (expression_ptr, condition),
                           (expression_ptr, update), (statement_ptr, body));
};

struct while_statement : concrete<node_kind::while_statement, statement> {
  BOOST_HANA_DEFINE_STRUCT(while_statement, (expression_ptr, condition), (statement_ptr, body));
};

struct do_statement : concrete<node_kind::do_statement, statement> {
  BOOST_HANA_DEFINE_STRUCT(do_statement, (statement_ptr, body), (expression_ptr, condition));
};

// Control falls from the body into the next case.
struct switch_case : concrete<node_kind::switch_case, statement> {
  BOOST_HANA_DEFINE_STRUCT(switch_case, (std::vector<expression_ptr>, values), (bool, is_default),
                           (std::unique_ptr<block>, body));
};

struct switch_statement : concrete<node_kind::switch_statement, statement> {
  BOOST_HANA_DEFINE_STRUCT(switch_statement, (expression_ptr, selector),
                           (std::vector<std::unique_ptr<switch_case>>, cases));
};

struct expression_statement : concrete<node_kind::expression_statement, statement> {
  BOOST_HANA_DEFINE_STRUCT(expression_statement, (expression_ptr, value));
};

struct return_statement : concrete<node_kind::return_statement, statement> {
  BOOST_HANA_DEFINE_STRUCT(return_statement, (expression_ptr, value));
};

struct break_statement : concrete<node_kind::break_statement, statement> {
  BOOST_HANA_DEFINE_STRUCT(break_statement);
};

struct continue_statement : concrete<node_kind::continue_statement, statement> {
  BOOST_HANA_DEFINE_STRUCT(continue_statement);
};

// An `int`, or a `bool` as 0 or 1.
struct literal : concrete<node_kind::literal, expression> {
  BOOST_HANA_DEFINE_STRUCT(literal, (std::int32_t, value));
};

struct variable_reference : concrete<node_kind::variable_reference, expression> {
  BOOST_HANA_DEFINE_STRUCT(variable_reference, (entity*, target));
};

struct member_access : concrete<node_kind::member_access, expression> {
  BOOST_HANA_DEFINE_STRUCT(member_access, (expression_ptr, object), (std::size_t, field));
  ~member_access() override { destroy_descendants(*this); }
};

struct subscript : concrete<node_kind::subscript, expression> {
  BOOST_HANA_DEFINE_STRUCT(subscript, (expression_ptr, array), (expression_ptr, index));
  ~subscript() override { destroy_descendants(*this); }
};

struct address_of : concrete<node_kind::address_of, expression> {
  BOOST_HANA_DEFINE_STRUCT(address_of, (expression_ptr, operand));
};

struct dereference : concrete<node_kind::dereference, expression> {
  BOOST_HANA_DEFINE_STRUCT(dereference, (expression_ptr, operand));
};

struct unary : concrete<node_kind::unary, expression> {
  BOOST_HANA_DEFINE_STRUCT(unary, (opcode, operation), (expression_ptr, operand));
};

struct binary : concrete<node_kind::binary, expression> {
  BOOST_HANA_DEFINE_STRUCT(binary, (opcode, operation), (expression_ptr, left),
                           (expression_ptr, right));
  ~binary() override { destroy_descendants(*this); }
};

// With no argument it makes zero.
struct constructor : concrete<node_kind::constructor, expression> {
  BOOST_HANA_DEFINE_STRUCT(constructor, (std::vector<expression_ptr>, arguments));
};

struct logical_and : concrete<node_kind::logical_and, expression> {
  BOOST_HANA_DEFINE_STRUCT(logical_and, (expression_ptr, left), (expression_ptr, right));
  ~logical_and() override { destroy_descendants(*this); }
};

struct logical_or : concrete<node_kind::logical_or, expression> {
  BOOST_HANA_DEFINE_STRUCT(logical_or, (expression_ptr, left), (expression_ptr, right));
  ~logical_or() override { destroy_descendants(*this); }
};

struct conditional : concrete<node_kind::conditional, expression> {
  BOOST_HANA_DEFINE_STRUCT(conditional, (expression_ptr, condition), (expression_ptr, if_true),
                           (expression_ptr, if_false));
};

struct comma : concrete<node_kind::comma, expression> {
  BOOST_HANA_DEFINE_STRUCT(comma, (std::vector<expression_ptr>, operands));
};

struct assignment : concrete<node_kind::assignment, expression> {
  BOOST_HANA_DEFINE_STRUCT(assignment, (expression_ptr, place), (expression_ptr, value));
};

// It reads its place after it has evaluated its value.
struct compound_assignment : concrete<node_kind::compound_assignment, expression> {
  BOOST_HANA_DEFINE_STRUCT(compound_assignment, (opcode, operation), (expression_ptr, place),
                           (expression_ptr, value));
};

// The operation is `add` or `subtract`.
struct increment : concrete<node_kind::increment, expression> {
  BOOST_HANA_DEFINE_STRUCT(increment, (opcode, operation), (bool, is_postfix),
                           (expression_ptr, place));
};

struct call : concrete<node_kind::call, expression> {
  BOOST_HANA_DEFINE_STRUCT(call, (entity*, target), (std::vector<expression_ptr>, arguments));
};

struct builtin_call : concrete<node_kind::builtin_call, expression> {
  BOOST_HANA_DEFINE_STRUCT(builtin_call, (builtin, function),
                           (std::vector<expression_ptr>, arguments));
};

// Those that are not null, in the order of the members.
std::vector<node*> children_of(node& parent);

// What a node declares or names, or null.
entity* target_of(const node& item);

// The structs that the text of this one node names. A field of a block names that block.
std::vector<entity*> types_named_by(const node& item);

// What a member access or a subscript selects from. Null for any other expression.
const expression* whole_of(const expression& part);

// Where a chain of members and subscripts starts.
const expression& base_of(const expression& part);

}  // namespace class_tree
