// The checked way to build an expression or an assignment. Each method takes operands that are
// already typed, applies WGSL's rules, and returns a typed node that has its value if it is
// constant.
//
// A method that fails reports an error at `offset`, and returns null or false. Operands are never
// null, and a list of them is never a span into the module. A call that returns nothing is a node
// with a null type, and using it as an operand is an error. Abstract operands are converted in
// place, and every node that is made is part of the result.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <heddle/ast/typing/detail/accesses.hpp>
#include <heddle/ast/typing/detail/any_node.hpp>
#include <heddle/ast/typing/detail/builtin_calls.hpp>
#include <heddle/ast/typing/detail/constructors.hpp>
#include <heddle/ast/typing/detail/literals.hpp>
#include <heddle/ast/typing/detail/operators.hpp>

namespace heddle::ast::typing {

class typer {
 public:
  using offset = std::uint32_t;

  typer(module& tree, diagnostics& messages, dialect rules = dialect::wgsl)
      : in_(tree, messages, rules) {}

  // Any of the nodes below that has operands. `type_argument` is what a constructor makes, or what
  // stands between the brackets of `bitcast<T>` and `bufferView<T>`.
  node_id make(payload kind, node_span operands, type_id type_argument = {},
               offset at = no_offset) {
    return detail::make_any(in_, kind, operands, type_argument, at);
  }

  // Reports an error unless `value` is a value, or a place that can be read.
  bool load(node_id value) { return detail::load(in_, value); }

  // Loads `value` and gives it the type `wanted`. The error reads "cannot use a value of type
  // 'f32' as ROLE of type 'i32'", so a role is "an initializer", "an argument" and so on.
  bool convert(node_id value, type_id wanted, std::string_view role) {
    return detail::convert(in_, value, wanted, role);
  }

  // Loads `value`, and makes an abstract type i32 or f32. Returns the type that it then has.
  type_id concretize(node_id value) { return detail::concretize(in_, value); }

  // Loads `values`, and gives them all one concrete type, which it returns. `what` names them in
  // the error: "the selector and the cases of a switch".
  type_id unify(node_span values, std::string_view what) {
    return detail::unify(in_, values, what);
  }

  // The value of a const-expression of type i32, u32 or abstract-int. `what` names it in the
  // error: "the value of @binding".
  std::optional<std::int64_t> constant_integer(node_id value, std::string_view what) {
    return detail::constant_integer(in_, value, what);
  }

  node_id bool_literal(bool value, offset at) {
    return detail::add_literal(in_, in_.tree.constants.boolean(value), at);
  }

  // A number without a suffix has an abstract `kind`. One that is too large to scan is the largest
  // uint64_t, or infinite.
  node_id integer_literal(std::uint64_t value, scalar_kind kind, offset at) {
    return detail::integer_literal(in_, value, kind, at);
  }

  node_id float_literal(double value, scalar_kind kind, bool hexadecimal, offset at) {
    return detail::float_literal(in_, value, kind, hexadecimal, at);
  }

  // To a variable, let, parameter, constant or override.
  node_id reference(symbol_id symbol, offset at) { return detail::make_reference(in_, symbol, at); }

  node_id address_of(node_id place, offset at) { return detail::make_address(in_, place, at); }
  node_id dereference(node_id pointer, offset at) {
    return detail::make_dereference(in_, pointer, at);
  }

  node_id index(node_id object, node_id subscript, offset at) {
    return detail::make_index(in_, object, subscript, at);
  }

  // A member or a swizzle.
  node_id member(node_id object, name_id name, offset at) {
    return detail::make_named_part(in_, object, name, at);
  }

  node_id unary(unary_operator operation, node_id operand, offset at) {
    return detail::make_unary(in_, operation, operand, at);
  }

  node_id binary(binary_operator operation, node_id left, node_id right, offset at) {
    return detail::make_binary(in_, operation, left, right, at);
  }

  // `&&` and `||`. Call `begin_logical` before the right side is built: if `left` decides the
  // result, no value is an error until the matching `end_logical`.
  void begin_logical(bool is_and, node_id left) { in_.evaluator.enter_right_side(is_and, left); }

  node_id end_logical(bool is_and, node_id left, node_id right, offset at) {
    in_.evaluator.leave_right_side(is_and, left);
    return detail::make_logical(in_, is_and, left, right, at);
  }

  // How many open `&&` and `||` skip their right side. Set it to 0 around an array's size, which
  // is always evaluated, and after an error that abandons an expression. Returns the old count.
  std::uint32_t exchange_skipping(std::uint32_t count) {
    return in_.evaluator.exchange_skipping(count);
  }

  node_id assignment(node_id place, node_id value, offset at) {
    return detail::make_assignment(in_, place, value, at);
  }

  node_id compound_assignment(binary_operator operation, node_id place, node_id value, offset at) {
    return detail::make_compound_assignment(in_, operation, place, value, at);
  }

  node_id increment(binary_operator operation, node_id place, offset at) {
    return detail::make_increment(in_, operation, place, at);
  }

  // `vec3f(...)`, `S(...)`, `array<f32, 2>(...)`.
  node_id construct(type_id type, node_span arguments, offset at) {
    return detail::make_construct(in_, type, arguments, at);
  }

  // `vec3(...)` has 3 rows and 1 column, and `mat2x3(...)` has 3 rows and 2 columns.
  node_id construct_numeric(std::uint8_t rows, std::uint8_t columns, node_span arguments,
                            offset at) {
    return detail::construct_numeric(in_, rows, columns, arguments, at);
  }

  // `array(...)`. The caller checks the nesting depth of the result.
  node_id construct_array(node_span arguments, offset at) {
    return detail::construct_array(in_, arguments, at);
  }

  node_id call(symbol_id callee, node_span arguments, offset at) {
    return detail::make_call(in_, callee, arguments, at);
  }

  // `type_argument` is null if the call has none. This checks the enable-extensions that the
  // function needs, but not the shader stage.
  node_id call_builtin(builtin_function function, type_id type_argument, node_span arguments,
                       offset at) {
    return detail::call_builtin(in_, function, type_argument, arguments, at);
  }

 private:
  detail::context in_;
};

}  // namespace heddle::ast::typing
