// Which types the text can leave out, because a reader infers them.
#pragma once

#include <algorithm>

#include <heddle/ast/module.hpp>

namespace heddle::wgsl::detail::printing {

inline bool is_predeclared_struct(const ast::module& tree, ast::type_id type) {
  return tree[type].structure && tree.types.structure_of(type).predeclared;
}

// Whether a converted expression is known to have been an abstract float.
inline bool was_abstract_float(const ast::module& tree, ast::node_id id) {
  const auto is_float = [&](ast::type_id type) {
    return tree[type].scalar == scalar_kind::abstract_float;
  };
  const ast::node& item = tree[id];
  if (const auto* number = item.try_as<ast::literal>()) {
    return is_float(tree[number->written].type);
  }
  if (const auto* use = item.try_as<ast::reference>()) {
    return is_float(tree[use->symbol].type);
  }
  const auto operands = tree.children(id);
  return (item.is<ast::unary>() || item.is<ast::binary>() || item.is<ast::construct>()) &&
         std::any_of(operands.begin(), operands.end(),
                     [&](ast::node_id operand) { return is_float(tree[operand].type); });
}

// Whether a declaration must state its type.
inline bool states_type(const ast::module& tree, ast::node_id declaration) {
  const ast::symbol& named = tree[tree[declaration].as<ast::declaration>().symbol];
  const ast::node_id value = tree.child(declaration, 0);
  if (!value) {
    return !is_predeclared_struct(tree, named.type);
  }
  if (!tree[value].converted || is_predeclared_struct(tree, named.type) ||
      tree[named.type].is_abstract()) {
    return false;
  }
  // A `const` would stay abstract. Anything else would become i32 or f32.
  const scalar_kind scalar = tree[named.type].scalar;
  const bool is_default =
      scalar == scalar_kind::i32 || (scalar == scalar_kind::f32 && was_abstract_float(tree, value));
  return named.kind == ast::symbol_kind::constant || !is_default;
}

// The type that a constructor states, or null for the likes of `vec3(...)` and `array(...)`.
inline ast::type_id stated_type(const ast::module& tree, ast::node_id id) {
  const ast::node& item = tree[id];
  if (const ast::type_id written = item.as<ast::construct>().written) {
    return tree[written].is_abstract() ? ast::type_id{} : written;
  }
  const ast::type& made = tree[item.type];
  if (item.converted || made.is_abstract()) {
    return {};
  }
  const bool is_inferred = made.kind != ast::type_kind::scalar && !made.structure &&
                           item.children.count != 0 &&
                           tree.type_of(tree.child(id, 0)).scalar == made.scalar;
  return is_inferred ? ast::type_id{} : item.type;
}

// The `T` of `bitcast<T>` or `bufferView<T>`, or null.
inline ast::type_id template_argument(const ast::module& tree, const ast::node& call) {
  switch (call.as<ast::intrinsic>().function) {
    case builtin_function::bitcast:
      return call.type;
    case builtin_function::buffer_view:
    case builtin_function::buffer_array_view:
      return tree[call.type].element;
    default:
      return {};
  }
}

// The result type of `frexp` or `modf` has no name, but either function gives zeros for zero.
inline std::string_view zero_maker(const ast::module& tree, ast::type_id predeclared) {
  const std::string_view second = tree[tree.types.members(predeclared)[1].name];
  if (second == "exp") {
    return "frexp";
  }
  return second == "whole" ? "modf" : "";
}

}  // namespace heddle::wgsl::detail::printing
