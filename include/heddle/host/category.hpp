// What a node means, on any host. Each category has fixed slots, shown in brackets. `?` marks a
// slot that may be null and `...` a list. An adapter presents children in this order, which is also
// the order in which operands are evaluated.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include <heddle/core/enum_names.hpp>

namespace heddle {

enum class category : std::uint8_t {
  // Declarations and statements. An expression may also stand where a statement does.
  module,                // [item...]
  function,              // [body?]: no body means a prototype or a native function
  type_declaration,      // []
  declaration,           // [initialiser?]
  group,                 // [statement...]: not a scope, such as `int a, b;`
  block,                 // [statement...]
  branch,                // [condition, then?, else?]
  loop,                  // [initialiser?, condition?, body?, update?]
  do_while,              // [body?, condition]
  switch_,               // [selector, item...]: each item is a clause, or a statement after one
  case_clause,           // [value..., body?]: the body slot is always there
  expression_statement,  // [expression]: evaluates it and drops the value
  return_,               // [value?]
  break_,                // []
  continue_,             // []
  break_if,              // [condition]: last in a loop's update block
  discard,               // []

  // Expressions.
  literal,              // []
  reference,            // []: names a variable, parameter or constant
  member,               // [object]
  index,                // [object, subscript]
  swizzle,              // [vector]
  address_of,           // [place]
  dereference,          // [pointer]
  unary,                // [operand]
  binary,               // [left, right]
  construct,            // [argument...]: constructors and conversions
  logical_and,          // [left, right]: short-circuit
  logical_or,           // [left, right]: short-circuit
  conditional,          // [condition, if true, if false]
  comma,                // [operand...]
  assignment,           // [place, value]
  compound_assignment,  // [place, value]
  increment,            // [place]: ++ and --, before or after
  call,                 // [argument...]: of a function that has a symbol
  intrinsic,            // [argument...]: of a built-in function

  // Explicit memory operations, for trees in pointer form.
  load,           // [pointer]
  store,          // [pointer, value]
  load_element,   // [pointer to vector, subscript]
  store_element,  // [pointer to vector, subscript, value]

  opaque  // [operand...]: may read and write anything, and is kept as it is
};

constexpr auto names_of(category /*tag*/) {
  return spellings({"module",        "function",    "type declaration",
                    "declaration",   "group",       "block",
                    "branch",        "loop",        "do-while",
                    "switch",        "case clause", "expression statement",
                    "return",        "break",       "continue",
                    "break-if",      "discard",     "literal",
                    "reference",     "member",      "index",
                    "swizzle",       "address-of",  "dereference",
                    "unary",         "binary",      "construct",
                    "logical and",   "logical or",  "conditional",
                    "comma",         "assignment",  "compound assignment",
                    "increment",     "call",        "intrinsic",
                    "load",          "store",       "load element",
                    "store element", "opaque"});
}

namespace branch_slot {
inline constexpr std::size_t condition = 0;
inline constexpr std::size_t then = 1;
inline constexpr std::size_t otherwise = 2;
}  // namespace branch_slot

namespace loop_slot {
inline constexpr std::size_t initialiser = 0;
inline constexpr std::size_t condition = 1;
inline constexpr std::size_t body = 2;
inline constexpr std::size_t update = 3;
}  // namespace loop_slot

namespace do_while_slot {
inline constexpr std::size_t body = 0;
inline constexpr std::size_t condition = 1;
}  // namespace do_while_slot

constexpr bool is_expression(category kind) {
  return kind >= category::literal;
}

constexpr bool is_loop(category kind) {
  return kind == category::loop || kind == category::do_while;
}

// What a `break` leaves.
constexpr bool is_break_target(category kind) {
  return is_loop(kind) || kind == category::switch_;
}

// Names part of its first operand, and is a place if that is.
constexpr bool is_access(category kind) {
  return kind >= category::member && kind <= category::swizzle;
}

// Writes to the place that is its first operand.
constexpr bool is_update(category kind) {
  return kind >= category::assignment && kind <= category::increment;
}

// Brings a name into scope, or holds statements that do.
constexpr bool is_declaring(category kind) {
  return kind >= category::function && kind <= category::group;
}

// An expression, or a statement that has no statement in it and declares nothing.
constexpr bool holds_only_expressions(category kind) {
  return kind >= category::expression_statement;
}

// Brings one symbol into scope.
constexpr bool declares_symbol(category kind) {
  return kind >= category::function && kind <= category::declaration;
}

// An expression with no operands.
constexpr bool is_leaf(category kind) {
  return kind == category::literal || kind == category::reference;
}

// An expression that computes or does something, and does not only name a value or a place.
constexpr bool is_computation(category kind) {
  return kind >= category::unary;
}

// An operator or a constructor: it has no effect of its own, and its result is never a place.
constexpr bool is_pure_operator(category kind) {
  return kind >= category::unary && kind <= category::logical_or;
}

constexpr bool always_has_value(category kind) {
  return is_expression(kind) && kind <= category::logical_or;
}

// An expression whose operands run one after another in every language, if they run at all.
constexpr bool sequences_operands(category kind) {
  return kind >= category::logical_and && kind <= category::comma;
}

// An expression that may itself write memory, or read it other than by naming a place.
constexpr bool may_touch_memory(category kind) {
  return kind >= category::assignment;
}

constexpr bool is_store(category kind) {
  return kind == category::store || kind == category::store_element;
}

// A load or a store of a tree in pointer form.
constexpr bool is_memory_operation(category kind) {
  return kind >= category::load && kind <= category::store_element;
}

// The first slot of the list that a rebuild can splice, or the largest number if there is none.
constexpr std::size_t first_list_slot(category kind) {
  switch (kind) {
    case category::module:
    case category::group:
    case category::block:
    case category::construct:
    case category::call:
    case category::intrinsic:
      return 0;
    case category::switch_:
      return 1;
    default:
      return std::numeric_limits<std::size_t>::max();
  }
}

// Whether other statements can be put before what a slot holds. The header of a loop cannot take
// any, and the body of a function or a clause is already a block.
constexpr bool is_statement_slot(category kind, std::size_t slot) {
  switch (kind) {
    case category::module:
    case category::group:
    case category::block:
      return true;
    case category::branch:
    case category::switch_:
      return slot != 0;
    case category::loop:
      return slot == loop_slot::body;
    case category::do_while:
      return slot == do_while_slot::body;
    default:
      return false;
  }
}

// Whether a slot runs exactly once each time that its parent does, and after no statement or
// declarator of that parent.
constexpr bool is_unconditional_slot(category kind, std::size_t slot) {
  switch (kind) {
    case category::function:
    case category::do_while:
    case category::case_clause:
      return false;
    case category::module:
    case category::group:
    case category::block:
    case category::branch:
    case category::loop:
    case category::switch_:
    case category::logical_and:
    case category::logical_or:
    case category::conditional:
      return slot == 0;
    default:
      return true;
  }
}

}  // namespace heddle
