// Calls of built-in functions: gives the arguments the types that the function's row asks for.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include <heddle/ast/import/operators.hpp>

namespace heddle::ast::detail::importing {

// The first concrete overload whose parameters of a fixed size have that size. Null if none has.
inline const builtins::overload* closest_overload(builtin_function function,
                                                  std::span<const numeric::shape> given) {
  for (const builtins::overload& row : builtins::row_of(function).overloads) {
    bool fits = row.parameters.size() == given.size() && !(row.kinds & scalars::concrete).empty();
    for (std::size_t index = 0; fits && index < given.size(); ++index) {
      const builtins::pattern& wanted = row.parameters[index];
      fits = wanted.form != builtins::form::fixed || wanted.rows == given[index].rows;
    }
    if (fits) {
      return &row;
    }
  }
  return nullptr;
}

// What the S of an overload is: the scalar of an atomic, or else what its arguments promote to.
inline scalar_kind common_scalar(const output& out, const builtins::overload& row,
                                 std::span<const node_id> arguments) {
  scalar_kind common{};
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    if (row.parameters[index].form == builtins::form::atomic_pointer) {
      return out.tree[out.tree.type_of(arguments[index]).element].scalar;
    }
    if (row.parameters[index].kinds.empty()) {
      common = promoted(common, out.shape(arguments[index]).scalar);
    }
  }
  return common;
}

// Converts and repeats the arguments. WGSL has `dot`, `reflect` and their like only for vectors, so
// there a scalar goes along the first axis, and this returns true.
inline bool fit_arguments(output& out, builtin_function function, std::span<node_id> arguments) {
  small_stack<numeric::shape> given;
  for (const node_id argument : arguments) {
    given.push(out.shape(argument));
  }
  const std::span<const numeric::shape> shapes = given.from(0);
  const builtins::overload* const row = closest_overload(function, shapes);
  if (row == nullptr) {
    return false;
  }
  const scalar_kind common = common_scalar(out, *row, arguments);
  if (scalars::long_integers.contains(common) && !row->kinds.contains(common)) {
    out.refuse('\'', name_of(function), "' of a 64-bit integer");
  }
  const std::size_t rows = numeric::shared_rows(*row, shapes);
  bool is_widened = false;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const builtins::pattern& wanted = row->parameters[index];
    node_id& argument = arguments[index];
    if (!shapes[index].exists()) {
      continue;
    }
    if (wanted.kinds.empty()) {
      argument = concretise(out, convert(out, argument, common), row->kinds);
    } else if (!wanted.kinds.contains(shapes[index].scalar)) {
      argument = convert(out, argument, wanted.kinds.first());
    }
    if (wanted.form == builtins::form::vector && rows == 1) {
      const scalar_kind scalar = out.shape(argument).scalar;
      argument = out.construct(shaped(scalar, 2), {argument, make_number(out, scalar, 0)});
      is_widened = true;
    } else if (builtins::has_shared_size(wanted.form)) {
      argument = repeat(out, argument, rows);
    }
  }
  return is_widened;
}

// Tries again for as long as the exchange fails although the value was the expected one.
inline node_id exchange_strongly(output& out, std::vector<node_id> arguments) {
  for (node_id& argument : arguments) {
    argument = out.snapshot(argument);
  }
  const node_id expected = arguments[1];
  const node_id old = out.declare(symbol_kind::variable, "old", out.tree[expected].type);
  const std::size_t mark = out.mark();
  const node_id attempt =
      out.temporary(out.make(intrinsic{builtin_function::atomic_compare_exchange_weak}, arguments));
  out.emit(out.assignment(out.copy(old), part_of(out, out.copy(attempt), 0)));
  const node_id seen = out.copy(old);
  const node_id differs = apply_binary(out, binary_operator::not_equal, seen, out.copy(expected));
  const node_id done = out.make(logical_or{}, {part_of(out, attempt, 1), differs});
  out.emit_if(done, {out.build.statement(break_statement{})});
  const node_id body = out.block(out.take(mark));
  out.emit(out.build.statement(loop{}, {node_id{}, node_id{}, body, node_id{}}));
  return old;
}

// `wanted` is the type that the host gives the operation.
inline node_id call_builtin(output& out, builtin_function function, std::vector<node_id> arguments,
                            type_id wanted = {}) {
  if (needs_subgroups(function)) {
    out.tree.enable(extension::subgroups);
  }
  if (!is_in_wgsl(function)) {
    out.require(extension_of(function), '\'', name_of(function), '\'');
  }
  if (family_of(function) == builtin_family::atomic && !arguments.empty() &&
      out.tree[out.tree.type_of(arguments[0]).element].kind != type_kind::atomic) {
    return out.refuse(
        "an atomic operation on anything but a 32-bit integer variable, member or "
        "element in a buffer or in workgroup memory");
  }
  const bool is_widened = fit_arguments(out, function, arguments);
  if (function == builtin_function::atomic_compare_exchange_weak && arguments.size() == 3 &&
      wanted == out.tree[arguments[1]].type) {
    return exchange_strongly(out, arguments);
  }
  const type_id cast = typing::detail::is_cast(function) ? wanted : type_id{};
  const node_id value = out.make(intrinsic{function}, arguments, cast);
  return is_widened ? part_of(out, value, 0) : value;
}

}  // namespace heddle::ast::detail::importing
