// Parses `var`, `let`, `const`, `override` and `const_assert`, at module scope or in a function.
#pragma once

#include <cstdint>

#include <heddle/wgsl/detail/reader/context.hpp>
#include <heddle/wgsl/detail/reader/expressions.hpp>
#include <heddle/wgsl/detail/reader/type_rules.hpp>
#include <heddle/wgsl/detail/reader/type_specifiers.hpp>

namespace heddle::wgsl::detail::parsing {

constexpr ast::symbol_kind kind_declared_by(token_kind keyword) {
  switch (keyword) {
    case token_kind::let:
      return ast::symbol_kind::let;
    case token_kind::const_:
      return ast::symbol_kind::constant;
    case token_kind::override_:
      return ast::symbol_kind::override_;
    default:
      return ast::symbol_kind::variable;
  }
}

// Starts after `var<`.
inline bool parse_address_space(context& in, ast::symbol& variable) {
  variable.space = static_cast<address_space>(parse_enumerant(in, word_kind::address_space));
  if (variable.space != address_space::none) {
    variable.access = parse_access(in, variable.space);
  }
  return variable.access != access_mode::none;
}

// Gives the declaration and its initializer one type.
inline bool infer_type(context& in, ast::symbol& declared, ast::node_id initializer) {
  if (declared.type) {
    // Only an argument can turn into a pointer to a smaller buffer.
    const ast::node& given = in.tree[initializer];
    if (in.tree[given.type].kind == ast::type_kind::pointer && given.type != declared.type) {
      return in.fail(given.source_offset, "cannot use a value of type ", given.type,
                     " as an initializer of type ", declared.type);
    }
    return in.typing.convert(initializer, declared.type, "an initializer");
  }
  if (declared.kind != ast::symbol_kind::constant) {
    declared.type = in.typing.concretize(initializer);
  } else if (in.typing.load(initializer)) {
    declared.type = in.tree[initializer].type;
  }
  return static_cast<bool>(declared.type);
}

inline bool check_variable(context& in, ast::symbol& variable, ast::node_id initializer) {
  const std::uint32_t offset = variable.source_offset;
  if (variable.space == address_space::none) {
    variable.space = in.in_function ? address_space::function : address_space::handle;
    variable.access = default_access(variable.space);
  }
  if (in.in_function != (variable.space == address_space::function)) {
    return in.fail(offset, "a variable in the '", variable.space,
                   "' address space must be declared ",
                   in.in_function ? "at module scope" : "in a function");
  }
  if (variable.space == address_space::handle && !in.tree[variable.type].is_handle()) {
    return in.fail(offset, variable.name, " needs an address space, as in 'var<private>'");
  }
  if (initializer && variable.space > address_space::private_) {
    return in.fail(offset, "only a 'function' or 'private' variable can have an initializer");
  }
  const ast::type_description view{
      .space = variable.space, .access = variable.access, .element = variable.type};
  return variable.space == address_space::handle || check_storable(in, view, false, offset);
}

inline bool check_declared_type(context& in, ast::symbol& declared, ast::node_id initializer) {
  const ast::type& type = in.tree[declared.type];
  const std::uint32_t offset = declared.source_offset;
  switch (declared.kind) {
    case ast::symbol_kind::let:
      return can_be_passed(type) || in.fail(offset, "a 'let' cannot have the type ", declared.type);
    case ast::symbol_kind::constant:
      return type.constructible ||
             in.fail(offset, "a 'const' cannot have the type ", declared.type);
    case ast::symbol_kind::override_:
      return type.kind == ast::type_kind::scalar ||
             in.fail(offset, "an 'override' must be a scalar, not ", declared.type);
    default:
      return check_variable(in, declared, initializer);
  }
}

inline bool check_initializer_phase(context& in, ast::symbol& declared, ast::node_id initializer) {
  const ast::node& given = in.tree[initializer];
  if (declared.kind == ast::symbol_kind::constant) {
    declared.value = given.value;
    return given.phase == ast::phase::constant ||
           in.fail(given.source_offset, "the initializer of a 'const' must be a const-expression");
  }
  return in.in_function || given.phase != ast::phase::runtime ||
         in.fail(given.source_offset,
                 "an initializer at module scope must be a const-expression "
                 "or an override-expression");
}

// Reads from the name to the end of any initializer.
inline bool parse_declarator(context& in, ast::symbol& declared, ast::node_id& initializer) {
  const token name = in.peek();
  if (!in.expect(token_kind::identifier)) {
    return false;
  }
  declared.name = name.name();
  declared.source_offset = name.offset();
  if (in.accept(token_kind::colon)) {
    declared.type = parse_type(in);
    if (!declared.type) {
      return false;
    }
  }
  if (in.accept(token_kind::equal)) {
    initializer = parse_expression(in);
    return initializer && infer_type(in, declared, initializer);
  }
  if (declared.kind == ast::symbol_kind::let || declared.kind == ast::symbol_kind::constant) {
    return in.expected(token_kind::equal);
  }
  return declared.type || in.fail(name.offset(), name.name(), " needs a type or an initializer");
}

// Starts at the keyword, and stops before the `;`. The name is not yet in scope. On failure,
// `declared` has the name if it was read.
inline ast::symbol_id parse_declaration(context& in, ast::symbol& declared) {
  declared.kind = kind_declared_by(in.take().kind());
  declared.at_module_scope = !in.in_function;
  if (in.accept(token_kind::template_start) && !parse_address_space(in, declared)) {
    return {};
  }
  ast::node_id initializer;
  if (!parse_declarator(in, declared, initializer) ||
      !check_declared_type(in, declared, initializer) ||
      (initializer && !check_initializer_phase(in, declared, initializer))) {
    return {};
  }
  if (declared.space != address_space::storage &&
      !check_array_length(in, declared.type, declared.source_offset)) {
    return {};
  }
  declared.declaration = in.tree.add({.payload = ast::declaration{in.tree.symbols.next_key()},
                                      .source_offset = declared.source_offset},
                                     {initializer});
  return in.tree.symbols.add(declared);
}

// Starts at the keyword, and stops before the `;`.
inline bool parse_assertion(context& in) {
  const node_mark mark(in.tree);
  const std::uint32_t offset = in.take().offset();
  const ast::node_id condition = parse_condition(in);
  if (!condition) {
    return false;
  }
  if (in.tree[condition].phase != ast::phase::constant) {
    return in.fail(offset, "the condition of a 'const_assert' must be a const-expression");
  }
  if (!in.tree[in.tree[condition].value].boolean()) {
    return in.fail(offset, "this 'const_assert' fails");
  }
  mark.roll_back(in.tree);
  return true;
}

}  // namespace heddle::wgsl::detail::parsing
