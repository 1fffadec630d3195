// The base classes of the syntax tree.
#pragma once

#include <cstdint>
#include <memory>

#include <boost/hana/define_struct.hpp>

namespace class_tree {

struct data_type;
struct entity;

struct position {
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

enum class node_kind : std::uint8_t {
  translation_unit,
  block,
  function_definition,
  type_definition,
  variable_declaration,
  declaration_list,
  if_statement,
  for_statement,
  while_statement,
  do_statement,
  switch_case,
  switch_statement,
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
  builtin_call
};

struct node {
  BOOST_HANA_DEFINE_STRUCT(node, (position, where));

  node() = default;
  node(const node&) = delete;
  node& operator=(const node&) = delete;
  virtual ~node() = default;

  virtual node_kind kind() const = 0;
  virtual bool is_expression() const = 0;

  template <class Derived>
  bool is() const {
    return kind() == Derived::tag;
  }

  // The node must be of this class.
  template <class Derived>
  const Derived& as() const {
    return static_cast<const Derived&>(*this);
  }

  template <class Derived>
  Derived& as() {
    return static_cast<Derived&>(*this);
  }
};

struct statement : node {
  bool is_expression() const final { return false; }
};

struct expression : node {
  BOOST_HANA_DEFINE_STRUCT(expression, (const data_type*, type));

  bool is_expression() const final { return true; }
};

using statement_ptr = std::unique_ptr<statement>;
using expression_ptr = std::unique_ptr<expression>;

template <node_kind Kind, class Base>
struct concrete : Base {
  static constexpr node_kind tag = Kind;

  node_kind kind() const final { return Kind; }
};

// Does not recurse. Each class that can form a chain of any length calls it when it is destroyed.
void destroy_descendants(node& parent);

}  // namespace class_tree
