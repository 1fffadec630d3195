// Calls of built-in functions: overload resolution, and the rules for template arguments.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <heddle/ast/typing/detail/texture_calls.hpp>

namespace heddle::ast::typing::detail {

using builtins::form;
using numeric::binding;

struct call_site {
  builtin_function function;
  node_span arguments;
  type_id template_type;
  std::uint32_t offset;
  phase when;
};

constexpr bool is_view(builtin_function function) {
  return function == builtin_function::buffer_view ||
         function == builtin_function::buffer_array_view;
}

// Whether the type between the brackets is that of the result.
constexpr bool is_cast(builtin_function function) {
  return function == builtin_function::bitcast || function == builtin_function::buffer_at;
}

HEDDLE_NOINLINE inline bool check_viewed_type(const context& in, builtin_function function,
                                              type_id id, std::uint32_t offset) {
  const type& type = in.tree[id];
  if (!type.host_shareable || type.has_override_size || type.has_atomic ||
      type.kind == type_kind::buffer) {
    return in.fail(offset, "cannot view a buffer as ", in.quote(id),
                   ": the type must be host-shareable, with no atomic or buffer in it");
  }
  return function == builtin_function::buffer_view || type.has_runtime_size ||
         in.fail(offset, "'bufferArrayView' needs a type that ends in a runtime-sized array, not ",
                 in.quote(id));
}

inline bool check_callee(const context& in, builtin_function function, type_id template_type,
                         std::uint32_t offset) {
  const bool is_template = is_view(function) || is_cast(function);
  if (is_template != static_cast<bool>(template_type)) {
    return in.fail(offset, "'", name_of(function),
                   is_template ? "' needs a type between '<' and '>'" : "' takes no template list");
  }
  if (needs_subgroups(function) && !in.tree.enables(extension::subgroups)) {
    return in.fail(offset, "'", name_of(function), "' needs 'enable subgroups;'");
  }
  if (function == builtin_function::buffer_at &&
      in.tree[template_type].space != address_space::storage) {
    return in.fail(offset, "'bufferAt' makes a pointer to storage, not ", in.quote(template_type));
  }
  return !is_view(function) || check_viewed_type(in, function, template_type, offset);
}

inline bool bind_pointer(const context& in, form wanted, const type& pointer, binding& bound) {
  const type& pointee = in.tree[pointer.element];
  switch (wanted) {
    case form::atomic_pointer:
      bound.kinds = bound.kinds & scalar_set(pointee.scalar);
      return pointee.kind == type_kind::atomic && pointer.access == access_mode::read_write;
    case form::array_pointer:
      return pointee.kind == type_kind::array && pointee.has_runtime_size;
    case form::buffer_pointer:
      return pointee.kind == type_kind::buffer;
    default:
      return pointer.space == address_space::workgroup &&
             (pointee.constructible || pointee.kind == type_kind::atomic);
  }
}

inline bool bind(const context& in, const builtins::pattern& wanted, const type& type,
                 binding& bound) {
  if (builtins::is_pointer(wanted.form)) {
    return type.kind == type_kind::pointer && bind_pointer(in, wanted.form, type, bound);
  }
  return numeric::bind(wanted, shape_of(type), bound);
}

inline binding match(const context& in, const builtins::overload& row, const call_site& call) {
  if (row.parameters.size() != call.arguments.size()) {
    return {};
  }
  binding bound{row.kinds & allowed_in(call.when)};
  for (std::size_t index = 0; index < call.arguments.size(); ++index) {
    if (!bind(in, row.parameters[index], in.tree.type_of(call.arguments[index]), bound)) {
      return {};
    }
  }
  return bound;
}

inline type_id result_type(context& in, const builtins::overload& row, binding bound,
                           const call_site& call) {
  const scalar_kind kind = (row.result.kinds.empty() ? bound.kinds : row.result.kinds).first();
  const auto first = [&]() -> const type& { return in.tree.type_of(call.arguments[0]); };
  switch (row.result.form) {
    case form::nothing:
      return {};
    case form::result_struct:
      return in.results.of(call.function, numeric_type(kind, bound.rows == 0 ? 1 : bound.rows));
    case form::view:
      return in.tree.types.pointer(first().space, call.template_type, first().access);
    case form::given_pointer:
      return call.template_type;
    case form::loaded: {
      const type& pointee = in.tree[first().element];
      return pointee.kind == type_kind::atomic ? pointee.element : first().element;
    }
    default:
      return numeric_type(numeric::result_shape(
          row.result, bound, call.arguments.empty() ? numeric::shape{} : shape_of(first())));
  }
}

inline node_id add_call(context& in, const builtins::overload& row, binding bound,
                        const call_site& call) {
  for (std::size_t index = 0; index < call.arguments.size(); ++index) {
    const builtins::pattern& wanted = row.parameters[index];
    const node_id argument = call.arguments[index];
    const type& type = in.tree.type_of(argument);
    const scalar_set kinds = wanted.kinds.empty() ? bound.kinds : wanted.kinds;
    if ((type.is_abstract() && !coerce(in, argument, (kinds & targets_of(type.scalar)).first())) ||
        (wanted.is_constant && !require_constant(in, argument, "the id of a broadcast"))) {
      return {};
    }
  }
  return in.add_checked({.payload = intrinsic{call.function},
                         .type = result_type(in, row, bound, call),
                         .source_offset = call.offset,
                         .phase = call.when},
                        call.arguments);
}

inline bool has_negative(const context& in, node_id integers) {
  const numeric::value values = numeric_value(in.tree, in.tree[integers].value);
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (values.integer(index) < 0) {
      return true;
    }
  }
  return false;
}

// The scalar types with which `argument` has the size of `to`.
inline scalar_set bitcast_sources(const context& in, node_id argument, const type& to) {
  const type& from = in.tree.type_of(argument);
  if (from.columns != 1 || to.columns != 1 || to.scalar == scalar_kind::boolean) {
    return {};
  }
  const scalar_set targets = targets_of(from.scalar);
  if (!from.is_abstract()) {
    return numeric::can_bitcast(shape_of(from), shape_of(to)) ? targets : scalar_set{};
  }
  if (to.size == 2U * from.rows && in.tree.enables(extension::f16)) {
    return targets & scalars::f16;
  }
  if (to.size != 4U * from.rows) {
    return {};
  }
  // An abstract integer too large for i32 can be a u32. A negative one is an i32, as in Tint.
  const bool is_unsigned = from.scalar == scalar_kind::abstract_int &&
                           to.scalar == scalar_kind::u32 && !has_negative(in, argument);
  return is_unsigned ? scalars::u32 : targets & (scalars::concrete_integers | scalars::f32);
}

inline node_id call_bitcast(context& in, type_id target, node_span arguments,
                            std::uint32_t offset) {
  if (arguments.size() != 1) {
    return in.fail(offset, "'bitcast' takes 1 argument, not ", arguments.size());
  }
  const scalar_set kinds = bitcast_sources(in, arguments[0], in.tree[target]);
  if (kinds.empty()) {
    return in.fail(offset, "cannot bitcast ", in.quote_type_of(arguments[0]), " to ",
                   in.quote(target),
                   ": both must be numbers or vectors of numbers, with as many bits");
  }
  if (!coerce(in, arguments[0], kinds.first())) {
    return {};
  }
  return in.add({.payload = intrinsic{builtin_function::bitcast},
                 .type = target,
                 .source_offset = offset,
                 .phase = in.tree[arguments[0]].phase},
                arguments);
}

inline std::string describe(const builtins::pattern& parameter) {
  std::string scalar = parameter.kinds.empty() ? "S" : list_scalars(parameter.kinds);
  switch (parameter.form) {
    case form::fixed:
      return parameter.rows == 1 ? scalar : concat("vec", parameter.rows, '<', scalar, '>');
    case form::scalar_or_vector:
      return parameter.kinds.empty() ? "T" : concat("a T made of ", scalar);
    case form::vector:
      return concat("vecN<", scalar, '>');
    case form::matrix:
      return "matCxR<S>";
    case form::square_matrix:
      return "matNxN<S>";
    case form::atomic_pointer:
      return "a read_write pointer to atomic<S>";
    case form::array_pointer:
      return "a pointer to a runtime-sized array";
    case form::buffer_pointer:
      return "a pointer to a buffer";
    default:
      return "a workgroup pointer to an atomic or to a constructible type";
  }
}

inline std::string describe(const builtins::overload& row) {
  std::string list;
  bool has_s = false;
  bool has_t = false;
  for (const builtins::pattern& parameter : row.parameters) {
    list += concat(list.empty() ? "" : ", ", describe(parameter));
    has_s = has_s || (parameter.kinds.empty() && (parameter.form == form::atomic_pointer ||
                                                  !builtins::is_pointer(parameter.form)));
    has_t = has_t || (parameter.kinds.empty() && parameter.form == form::scalar_or_vector);
  }
  const std::string_view where = has_t ? ", where T is S or vecN<S>, and S is " : ", where S is ";
  return concat('(', list, ')', has_s ? concat(where, list_scalars(row.kinds)) : "");
}

HEDDLE_COLD inline node_id fail_to_match(const context& in, builtin_function function,
                                         const call_site& call) {
  diagnostic& error = report_no_overload(in, function, call.arguments, call.offset);
  for (const builtins::overload& row : builtins::row_of(function).overloads) {
    error.add_note({}, concat("it takes ", describe(row)));
  }
  return {};
}

inline node_id call_builtin(context& in, builtin_function function, type_id template_type,
                            node_span arguments, std::uint32_t offset) {
  if (!check_callee(in, function, template_type, offset)) {
    return {};
  }
  if (function == builtin_function::bitcast) {
    return call_bitcast(in, template_type, arguments, offset);
  }
  const auto& rows = builtins::row_of(function).overloads;
  if (rows.empty()) {
    return call_texture_function(in, function, arguments, offset);
  }
  const call_site call{function, arguments, template_type, offset,
                       can_fold(function) ? in.latest_phase(arguments) : phase::runtime};
  for (const builtins::overload& row : rows) {
    if (const binding bound = match(in, row, call); !bound.kinds.empty()) {
      return add_call(in, row, bound, call);
    }
  }
  return fail_to_match(in, function, call);
}

}  // namespace heddle::ast::typing::detail
