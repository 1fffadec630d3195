// The syntax tree of a small C-like shading language. Nothing in this folder knows of Heddle.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

namespace class_tree {

struct data_type;
struct entity;

struct position {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

enum class node_kind : std::uint8_t {
  translation_unit,
  function_definition,
  type_definition,
  variable_declaration,
  declaration_list,
  block,
  if_statement,
  for_statement,
  do_statement,
  switch_statement,
  switch_case,
  expression_statement,
  return_statement,
  break_statement,
  continue_statement,
  literal,
  variable_reference,
  member_access,
  subscript,
  address_of,
  dereference,
  unary,
  binary,
  constructor,
  logical_and,
  logical_or,
  conditional,
  comma,
  assignment,
  compound_assignment,
  increment,
  call,
  barrier
};

enum class opcode : std::uint8_t {
  add,
  subtract,
  multiply,
  divide,
  remainder,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  negate,
  complement,
  logical_not
};

constexpr bool is_arithmetic(opcode operation) {
  return operation < opcode::equal;
}

constexpr bool is_unary(opcode operation) {
  return operation >= opcode::negate;
}

// A larger precedence binds tighter.
namespace precedence {
inline constexpr int comma = 1;
inline constexpr int assignment = 2;
inline constexpr int logical_or = 3;
inline constexpr int logical_and = 4;
inline constexpr int prefix = 13;
inline constexpr int postfix = 14;
}  // namespace precedence

struct operator_syntax {
  std::string_view text;
  int precedence = precedence::prefix;
};

// In the order of `opcode`.
inline constexpr auto operator_table = std::to_array<operator_syntax>({{"+", 11},
                                                                       {"-", 11},
                                                                       {"*", 12},
                                                                       {"/", 12},
                                                                       {"%", 12},
                                                                       {"&", 7},
                                                                       {"|", 5},
                                                                       {"^", 6},
                                                                       {"<<", 10},
                                                                       {">>", 10},
                                                                       {"==", 8},
                                                                       {"!=", 8},
                                                                       {"<", 9},
                                                                       {"<=", 9},
                                                                       {">", 9},
                                                                       {">=", 9},
                                                                       {"-"},
                                                                       {"~"},
                                                                       {"!"}});

constexpr operator_syntax syntax_of(opcode operation) {
  return operator_table[static_cast<std::size_t>(operation)];
}

class node;
using node_ptr = std::unique_ptr<node>;

class node {
 public:
  node() = default;
  node& operator=(const node&) = delete;

  // Does not recurse, however deep the tree is.
  virtual ~node();

  virtual node_kind kind() const = 0;
  virtual node_ptr copy_without_children() const = 0;

  bool is_expression() const { return kind() >= node_kind::literal; }

  // The node must be of this class.
  template <class Derived>
  const Derived& as() const {
    return static_cast<const Derived&>(*this);
  }

  position where{};
  const data_type* type = nullptr;  // Null for a statement.
  bool is_constant = false;
  std::vector<node_ptr> children;

 protected:
  node(const node& other) : where(other.where), type(other.type), is_constant(other.is_constant) {}
};

// A node that declares or names something.
struct named_node : node {
  entity* target = nullptr;
};

struct operator_node : node {
  opcode operation{};
};

template <class Derived, node_kind Kind, class Base = node>
class concrete : public Base {
 public:
  node_kind kind() const final { return Kind; }

  node_ptr copy_without_children() const final {
    return std::make_unique<Derived>(static_cast<const Derived&>(*this));
  }

 private:
  friend Derived;
  concrete() = default;
  concrete(const concrete&) = default;
};

struct translation_unit : concrete<translation_unit, node_kind::translation_unit> {};
// The body is null for a native function.
struct function_definition
    : concrete<function_definition, node_kind::function_definition, named_node> {};
// A struct or an interface block.
struct type_definition : concrete<type_definition, node_kind::type_definition, named_node> {};
struct variable_declaration
    : concrete<variable_declaration, node_kind::variable_declaration, named_node> {};
struct declaration_list : concrete<declaration_list, node_kind::declaration_list> {};
struct block : concrete<block, node_kind::block> {};
struct if_statement : concrete<if_statement, node_kind::if_statement> {};
// Initialiser, condition, body and update. A `while` has only the middle two.
struct for_statement : concrete<for_statement, node_kind::for_statement> {};
struct do_statement : concrete<do_statement, node_kind::do_statement> {};
struct switch_statement : concrete<switch_statement, node_kind::switch_statement> {};
// Its values, then a block. Control falls from that into the next case.
struct switch_case : concrete<switch_case, node_kind::switch_case> {
  bool is_default = false;
};
struct expression_statement : concrete<expression_statement, node_kind::expression_statement> {};
struct return_statement : concrete<return_statement, node_kind::return_statement> {};
struct break_statement : concrete<break_statement, node_kind::break_statement> {};
struct continue_statement : concrete<continue_statement, node_kind::continue_statement> {};

struct literal : concrete<literal, node_kind::literal> {
  std::int32_t value = 0;
};
struct variable_reference
    : concrete<variable_reference, node_kind::variable_reference, named_node> {};
struct member_access : concrete<member_access, node_kind::member_access> {
  std::size_t field = 0;
};
struct subscript : concrete<subscript, node_kind::subscript> {};
struct address_of : concrete<address_of, node_kind::address_of> {};
struct dereference : concrete<dereference, node_kind::dereference> {};
struct unary : concrete<unary, node_kind::unary, operator_node> {};
struct binary : concrete<binary, node_kind::binary, operator_node> {};
// With no argument it makes zero.
struct constructor : concrete<constructor, node_kind::constructor> {};
struct logical_and : concrete<logical_and, node_kind::logical_and> {};
struct logical_or : concrete<logical_or, node_kind::logical_or> {};
struct conditional : concrete<conditional, node_kind::conditional> {};
struct comma : concrete<comma, node_kind::comma> {};
struct assignment : concrete<assignment, node_kind::assignment> {};
// It reads its target after it has evaluated its value.
struct compound_assignment
    : concrete<compound_assignment, node_kind::compound_assignment, operator_node> {};
struct increment : concrete<increment, node_kind::increment, operator_node> {
  bool is_postfix = false;
};
struct call : concrete<call, node_kind::call, named_node> {};
struct barrier : concrete<barrier, node_kind::barrier> {};

// A new node, at the position of its first child that has one.
template <class Node, class... Children>
std::unique_ptr<Node> make(const data_type* type, Children&&... children) {
  auto made = std::make_unique<Node>();
  made->type = type;
  (made->children.push_back(std::forward<Children>(children)), ...);
  for (const node_ptr& child : made->children) {
    made->where = made->where.line == 0 && child ? child->where : made->where;
  }
  return made;
}

// What a node declares or names, or null.
entity* target_of(const node& item);

// Whether it is a binary or logical operator, of which a chain can be any number deep.
bool is_chain(const node& expression);

// Whether a node that stores an operator stores one that it can have.
bool has_valid_operator(const node& item);

// The structs that the text of this one node names. A field of a block names that block.
std::vector<entity*> types_named_by(const node& item);

// Where a chain of members and subscripts starts.
const node& base_of(const node& expression);

node_ptr make_literal(const data_type* type, std::int32_t value);
node_ptr zero_of(const data_type* type);
node_ptr refer_to(entity* variable);
node_ptr declare(entity* variable, node_ptr initialiser);
node_ptr make_member(node_ptr object, std::size_t field);
node_ptr make_dereference(node_ptr pointer);
node_ptr make_unary(opcode operation, node_ptr operand);

}  // namespace class_tree
