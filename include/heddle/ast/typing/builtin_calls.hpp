// Calls of built-in functions: overload resolution, and the rules for template arguments.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <heddle/ast/typing/texture_calls.hpp>

namespace heddle::ast::typing {

class builtin_rules : public texture_rules {
 public:
  using texture_rules::texture_rules;

  // `template_type` is null if the call has none. This checks the enable-extensions that the
  // function needs, but not the shader stage.
  node_id call_builtin(builtin_function function, type_id template_type, node_span arguments,
                       std::uint32_t offset) {
    if (!check_callee(function, template_type, offset)) {
      return {};
    }
    if (function == builtin_function::bitcast) {
      return call_bitcast(template_type, arguments, offset);
    }
    const auto& rows = builtins::row_of(function).overloads;
    if (rows.empty()) {
      return call_texture_function(function, arguments, offset);
    }
    const call_site call{function, arguments, template_type, offset,
                         can_fold(function) ? latest_phase(arguments) : phase::runtime};
    for (const builtins::overload& row : rows) {
      if (const binding bound = match(row, call); !bound.kinds.empty()) {
        return add_call(row, bound, call);
      }
    }
    return fail_to_match(function, call);
  }

 private:
  using form = builtins::form;
  using binding = numeric::binding;

  struct call_site {
    builtin_function function;
    node_span arguments;
    type_id template_type;
    std::uint32_t offset;
    phase when;
  };

  bool check_callee(builtin_function function, type_id template_type, std::uint32_t offset) const {
    const bool is_view = function == builtin_function::buffer_view ||
                         function == builtin_function::buffer_array_view;
    const bool is_template = is_view || function == builtin_function::bitcast;
    if (is_template != static_cast<bool>(template_type)) {
      return fail(offset, "'", name_of(function),
                  is_template ? "' needs a type between '<' and '>'" : "' takes no template list");
    }
    if (needs_subgroups(function) && !tree_.enables(ast::extension::subgroups)) {
      return fail(offset, "'", name_of(function), "' needs 'enable subgroups;'");
    }
    return !is_view || check_viewed_type(function, template_type, offset);
  }

  HEDDLE_NOINLINE bool check_viewed_type(builtin_function function, type_id id,
                                         std::uint32_t offset) const {
    const ast::type& type = tree_[id];
    if (!type.host_shareable || type.has_override_size || type.has_atomic ||
        type.kind == type_kind::buffer) {
      return fail(offset, "cannot view a buffer as ", quote(id),
                  ": the type must be host-shareable, with no atomic or buffer in it");
    }
    return function == builtin_function::buffer_view || type.has_runtime_size ||
           fail(offset, "'bufferArrayView' needs a type that ends in a runtime-sized array, not ",
                quote(id));
  }

  binding match(const builtins::overload& row, const call_site& call) const {
    if (row.parameters.size() != call.arguments.size()) {
      return {};
    }
    binding bound{row.kinds & allowed_in(call.when)};
    for (std::size_t index = 0; index < call.arguments.size(); ++index) {
      if (!bind(row.parameters[index], tree_.type_of(call.arguments[index]), bound)) {
        return {};
      }
    }
    return bound;
  }

  bool bind(const builtins::pattern& wanted, const ast::type& type, binding& bound) const {
    if (builtins::is_pointer(wanted.form)) {
      return type.kind == type_kind::pointer && bind_pointer(wanted.form, type, bound);
    }
    return numeric::bind(wanted, shape_of(type), bound);
  }

  bool bind_pointer(form wanted, const ast::type& pointer, binding& bound) const {
    const ast::type& pointee = tree_[pointer.element];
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

  node_id add_call(const builtins::overload& row, binding bound, const call_site& call) {
    for (std::size_t index = 0; index < call.arguments.size(); ++index) {
      const builtins::pattern& wanted = row.parameters[index];
      const node_id argument = call.arguments[index];
      const ast::type& type = tree_.type_of(argument);
      const scalar_set kinds = wanted.kinds.empty() ? bound.kinds : wanted.kinds;
      if ((type.is_abstract() && !coerce(argument, (kinds & targets_of(type.scalar)).first())) ||
          (wanted.is_constant && !require_constant(argument, "the id of a broadcast"))) {
        return {};
      }
    }
    return add_checked({.payload = ast::intrinsic{call.function},
                        .type = result_type(row, bound, call),
                        .source_offset = call.offset,
                        .phase = call.when},
                       call.arguments);
  }

  type_id result_type(const builtins::overload& row, binding bound, const call_site& call) {
    const scalar_kind kind = (row.result.kinds.empty() ? bound.kinds : row.result.kinds).first();
    const auto first = [&]() -> const ast::type& { return tree_.type_of(call.arguments[0]); };
    switch (row.result.form) {
      case form::nothing:
        return {};
      case form::result_struct:
        return results_.of(call.function,
                           ast::numeric_type(kind, bound.rows == 0 ? 1 : bound.rows));
      case form::view:
        return tree_.types.pointer(first().space, call.template_type, first().access);
      case form::loaded: {
        const ast::type& pointee = tree_[first().element];
        return pointee.kind == type_kind::atomic ? pointee.element : first().element;
      }
      default:
        return numeric_type(numeric::result_shape(
            row.result, bound, call.arguments.empty() ? numeric::shape{} : shape_of(first())));
    }
  }

  node_id call_bitcast(type_id target, node_span arguments, std::uint32_t offset) {
    if (arguments.size() != 1) {
      return fail(offset, "'bitcast' takes 1 argument, not ", arguments.size());
    }
    const scalar_set kinds = bitcast_sources(arguments[0], tree_[target]);
    if (kinds.empty()) {
      return fail(offset, "cannot bitcast ", quote_type_of(arguments[0]), " to ", quote(target),
                  ": both must be numbers or vectors of numbers, with as many bits");
    }
    if (!coerce(arguments[0], kinds.first())) {
      return {};
    }
    return add({.payload = ast::intrinsic{builtin_function::bitcast},
                .type = target,
                .source_offset = offset,
                .phase = tree_[arguments[0]].phase},
               arguments);
  }

  // The scalar types with which `argument` has the size of `to`.
  scalar_set bitcast_sources(node_id argument, const ast::type& to) const {
    const ast::type& from = tree_.type_of(argument);
    if (from.columns != 1 || to.columns != 1 || to.scalar == scalar_kind::boolean) {
      return {};
    }
    const scalar_set targets = targets_of(from.scalar);
    if (to.size == 2U * from.rows && tree_.enables(ast::extension::f16)) {
      return targets & scalars::f16;
    }
    if (to.size != 4U * from.rows) {
      return {};
    }
    // An abstract integer too large for i32 can be a u32. A negative one is an i32, as in Tint.
    const bool is_unsigned = from.scalar == scalar_kind::abstract_int &&
                             to.scalar == scalar_kind::u32 && !has_negative(argument);
    return is_unsigned ? scalars::u32 : targets & (scalars::concrete_integers | scalars::f32);
  }

  bool has_negative(node_id integers) const {
    const numeric::value values = numeric_value(tree_, tree_[integers].value);
    for (std::size_t index = 0; index < values.size(); ++index) {
      if (values.integer(index) < 0) {
        return true;
      }
    }
    return false;
  }

  HEDDLE_COLD node_id fail_to_match(builtin_function function, const call_site& call) const {
    diagnostic& error = report_no_overload(function, call.arguments, call.offset);
    for (const builtins::overload& row : builtins::row_of(function).overloads) {
      error.add_note({}, concat("it takes ", describe(row)));
    }
    return {};
  }

  static std::string describe(const builtins::overload& row) {
    std::string list;
    bool has_s = false;
    bool has_t = false;
    for (const builtins::pattern& parameter : row.parameters) {
      list += concat(list.empty() ? "" : ", ", describe(parameter));
      has_s = has_s || (parameter.kinds.empty() && parameter.form < form::array_pointer);
      has_t = has_t || (parameter.kinds.empty() && parameter.form == form::scalar_or_vector);
    }
    const std::string_view where = has_t ? ", where T is S or vecN<S>, and S is " : ", where S is ";
    return concat('(', list, ')', has_s ? concat(where, list_scalars(row.kinds)) : "");
  }

  static std::string describe(const builtins::pattern& parameter) {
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
};

}  // namespace heddle::ast::typing
