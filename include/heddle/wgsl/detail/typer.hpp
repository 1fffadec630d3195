// WGSL's type rules for expressions. The parser calls the typer once for each expression, with
// operands that are already typed, and gets back a typed node that has its value if it is constant.
//
// A method that fails reports a located error and returns null or false. Operands are never null.
// A call that returns nothing is a node with a null type, and using it as an operand is an error.
// Conversions happen in place, and every node that is made is part of the result.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include <heddle/ast/module.hpp>

namespace heddle::wgsl::detail {

class typer {
 public:
  typer(ast::module& tree, diagnostics& messages);

  // Literals. Without a suffix, `kind` is abstract. A number too large to scan is the largest
  // uint64_t, or infinity. A hexadecimal float with a suffix must fit its type exactly.
  ast::node_id bool_literal(bool value, std::uint32_t offset);
  ast::node_id integer_literal(std::uint64_t value, scalar_kind kind, std::uint32_t offset);
  ast::node_id float_literal(double value, scalar_kind kind, bool hexadecimal,
                             std::uint32_t offset);

  // To a variable, let, parameter, constant or override.
  ast::node_id reference(ast::symbol_id symbol, std::uint32_t offset);

  ast::node_id unary(unary_operator operation, ast::node_id operand, std::uint32_t offset);
  ast::node_id binary(binary_operator operation, ast::node_id left, ast::node_id right,
                      std::uint32_t offset);

  // `&&` and `||`. Call `begin_logical` before the right side is parsed: if `left` settles the
  // result, nothing is evaluated until the matching `end_logical`.
  void begin_logical(bool is_and, ast::node_id left);
  ast::node_id end_logical(bool is_and, ast::node_id left, ast::node_id right,
                           std::uint32_t offset);

  // How many open `&&` and `||` skip their right side. Set it to 0 around an array's size, which
  // is always evaluated, and after an error that abandons an expression. Returns the old count.
  std::uint32_t exchange_skipping(std::uint32_t count);

  ast::node_id address_of(ast::node_id place, std::uint32_t offset);
  ast::node_id dereference(ast::node_id pointer, std::uint32_t offset);
  ast::node_id index(ast::node_id object, ast::node_id subscript, std::uint32_t offset);
  // A member or a swizzle. A swizzle of a place is a place, however many components it has.
  ast::node_id member(ast::node_id object, std::string_view name, std::uint32_t offset);

  // `vec3f(...)`, `S(...)`, `array<f32, 2>(...)`. `arguments` are never a span into the module.
  ast::node_id construct(ast::type_id type, std::span<const ast::node_id> arguments,
                         std::uint32_t offset);
  // `vec3(...)` has 3 rows and 1 column, and `mat2x3(...)` has 3 rows and 2 columns.
  ast::node_id construct_numeric(std::uint8_t rows, std::uint8_t columns,
                                 std::span<const ast::node_id> arguments, std::uint32_t offset);
  // `array(...)`. The caller checks the nesting depth of the result.
  ast::node_id construct_array(std::span<const ast::node_id> arguments, std::uint32_t offset);

  // `template_type` is null if the call has none. This checks the enable-extensions that the
  // function needs, but not the shader stage.
  ast::node_id call_builtin(builtin_function function, ast::type_id template_type,
                            std::span<const ast::node_id> arguments, std::uint32_t offset);
  // True if a call cannot stand as a statement.
  static constexpr bool must_use(builtin_function function);

  // Reports an error unless `value` is a value, or a place that can be read.
  bool load(ast::node_id value);
  // Loads `value` and gives it the type `wanted`. The error reads "cannot use a value of type
  // 'f32' as ROLE of type 'i32'", so a role is "an initializer", "an argument" and so on.
  bool convert(ast::node_id value, ast::type_id wanted, std::string_view role);
  // Loads `value`, and makes an abstract type i32 or f32. Returns the type that it then has.
  ast::type_id concretize(ast::node_id value);
  // Loads `values`, and gives them all one concrete type, which it returns. `what` names them in
  // the error: "the selector and the cases of a switch".
  ast::type_id unify(std::span<const ast::node_id> values, std::string_view what);
  // The value of a const-expression of type i32, u32 or abstract-int. `what` names it in the
  // error: "the value of @binding".
  std::optional<std::int64_t> constant_integer(ast::node_id value, std::string_view what);

  // These check that `place` can be written, and return the statement's node.
  ast::node_id assignment(ast::node_id place, ast::node_id value, std::uint32_t offset);
  ast::node_id compound_assignment(binary_operator operation, ast::node_id place,
                                   ast::node_id value, std::uint32_t offset);
  ast::node_id increment(binary_operator operation, ast::node_id place, std::uint32_t offset);
};

}  // namespace heddle::wgsl::detail
