// Calls of built-in functions: fits the arguments, and works out the result's type.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include <heddle/ast/import/operators.hpp>
#include <heddle/ast/result_types.hpp>

namespace heddle::ast::detail::importing {

class builtins {
 public:
  explicit builtins(output& out) : out_(out), tree_(out.tree), pairs_(out.tree) {}

  // `wanted` is the type that the host gives the operation.
  node_id call(builtin_function function, std::vector<node_id> arguments, type_id wanted = {}) {
    const builtin_family family = family_of(function);
    if (family >= builtin_family::subgroup) {
      tree_.enable(extension::subgroups);
    }
    if (!is_in_wgsl(function)) {
      out_.require(extension_of(function), '\'', name_of(function), '\'');
    }
    if (arguments.empty()) {
      const bool asks = function == subgroup_elect || function == is_helper_invocation;
      return make(function, asks ? bool_type : type_id{}, {});
    }
    if (family == builtin_family::value || family == builtin_family::derivative) {
      return call_numeric(function, std::move(arguments), wanted);
    }
    if (family == builtin_family::atomic) {
      return call_atomic(function, std::move(arguments), wanted);
    }
    for (node_id& argument : arguments) {
      argument = concretise(out_, argument);
    }
    if (family >= builtin_family::texture_derivative && family <= builtin_family::texture_write) {
      return call_texture(function, std::move(arguments));
    }
    const type_id type = other_result(function, tree_[arguments[0]].type);
    return make(function, type, arguments);
  }

 private:
  using enum builtin_function;

  node_id make(builtin_function function, type_id type, node_list arguments) const {
    return out_.build.value(intrinsic{function}, type, arguments);
  }

  type_id numeric_result(builtin_function function, type_id first, type_id wanted) {
    const type shape = tree_[first];
    switch (function) {
      case bitcast:
        return wanted;
      case all:
      case any:
      case determinant:
      case distance:
      case dot:
      case length:
        return shaped(shape.scalar);
      case transpose:
        return shaped(shape.scalar, shape.columns, shape.rows);
      case frexp:
      case modf:
        return shape.is_numeric() ? pairs_.of(function, first) : type_id{};
      case dot4_i8_packed:
        return i32_type;
      case unpack4x_i8:
        return shaped(scalar_kind::i32, 4);
      case unpack4x_u8:
        return shaped(scalar_kind::u32, 4);
      default:
        break;
    }
    if (function >= unpack4x8snorm && function <= unpack2x16float) {
      return shaped(scalar_kind::f32, function <= unpack4x8unorm ? 4 : 2);
    }
    return function >= pack4x8snorm && function <= pack2x16float ? u32_type : first;
  }

  // How many arguments at the end do not have the type of the others.
  static std::size_t odd_arguments(builtin_function function) {
    if (function == extract_bits || function == insert_bits) {
      return 2;
    }
    return function == select || function == refract || function == ldexp ? 1 : 0;
  }

  void fit_odd_arguments(builtin_function function, std::span<node_id> odd, const type& main) {
    for (node_id& argument : odd) {
      if (function == ldexp) {
        argument = repeat(out_, convert(out_, argument, scalar_kind::i32), main.rows);
        argument = allowed_or_late(out_, argument, [](double exponent) { return exponent <= 16; });
      } else if (function != select) {
        argument = convert(out_, argument, function == refract ? main.scalar : scalar_kind::u32);
      }
    }
  }

  // WGSL rejects two constant limits that are out of order, and bits that are out of range.
  void guard_limits(builtin_function function, node_id first, node_id& second) {
    if (tree_[first].phase == phase::runtime) {
      return;
    }
    const std::vector<double> known = known_components(out_, first);
    const double highest = known.empty() ? largest(scalar_kind::f32) : std::ranges::max(known);
    second = allowed_or_late(out_, second, [&](double value) {
      return function == clamp || function == smoothstep ? highest < value : highest + value <= 32;
    });
  }

  node_id call_numeric(builtin_function function, std::vector<node_id> arguments, type_id wanted) {
    const std::size_t count = arguments.size();
    const std::size_t odd = std::min(odd_arguments(function), count - 1);
    const std::span<node_id> alike = std::span(arguments).first(count - odd);
    std::size_t rows = unify(out_, alike);
    rows = function == select ? std::max<std::size_t>(rows, tree_.type_of(arguments.back()).rows)
                              : rows;
    // WGSL has these only for vectors, so a scalar goes along the first axis.
    const bool widens =
        rows == 1 && (function == dot || function == normalize || function == reflect ||
                      function == refract || function == face_forward);
    for (node_id& argument : alike) {
      const scalar_kind scalar = tree_.type_of(argument).scalar;
      argument = widens
                     ? assemble(out_, shaped(scalar, 2), {argument, make_number(out_, scalar, 0)})
                     : repeat(out_, argument, rows);
    }
    const type_id first = tree_[arguments[0]].type;
    fit_odd_arguments(function, std::span(arguments).last(odd), type(tree_[first]));
    if (count >= 3 && (function == clamp || function == smoothstep || odd == 2)) {
      const std::size_t low = function == smoothstep ? 0 : count - 2;
      guard_limits(function, arguments[low], arguments[low + 1]);
    }
    const type_id result = numeric_result(function, first, wanted);
    const node_id value = out_.compute(intrinsic{function}, result, std::move(arguments));
    return widens ? part_of(out_, value, 0) : value;
  }

  node_id call_atomic(builtin_function function, std::vector<node_id> arguments, type_id wanted) {
    const type target = tree_[tree_.type_of(arguments[0]).element];
    if (target.kind != type_kind::atomic) {
      return out_.refuse(
          "an atomic operation on anything but an integer variable, member or "
          "element in a buffer or in workgroup memory");
    }
    for (node_id& argument : std::span(arguments).subspan(1)) {
      argument = convert(out_, argument, target.scalar);
    }
    if (function != atomic_compare_exchange_weak) {
      return make(function, function == atomic_store ? type_id{} : target.element, arguments);
    }
    const type_id result = pairs_.of(function, target.element);
    return wanted == target.element && arguments.size() == 3 ? exchange_strongly(arguments, result)
                                                             : make(function, result, arguments);
  }

  // Tries again for as long as the exchange fails although the value was the expected one.
  node_id exchange_strongly(std::vector<node_id> arguments, type_id result) {
    for (node_id& argument : arguments) {
      argument = out_.snapshot(argument);
    }
    const node_id expected = arguments[1];
    const node_id old = out_.declare(symbol_kind::variable, "old", tree_[expected].type);
    const std::size_t mark = out_.mark();
    const node_id attempt = out_.pin(make(atomic_compare_exchange_weak, result, arguments));
    out_.emit(out_.build.assign(out_.copy(old), part_of(out_, out_.copy(attempt), 0)));
    const node_id seen = out_.copy(old);
    const node_id differs =
        apply_binary(out_, binary_operator::not_equal, seen, out_.copy(expected));
    const node_id exchanged = part_of(out_, attempt, 1);
    const node_id done = out_.build.value(logical_or{}, bool_type, {exchanged, differs});
    out_.emit_if(done, {out_.build.statement(break_statement{})});
    const node_id body = out_.block(out_.take(mark));
    out_.emit(out_.build.statement(loop{}, {node_id{}, node_id{}, body, node_id{}}));
    return old;
  }

  static type_id texture_result(builtin_function function, const type& texture) {
    const bool depth = texture.texture == texture_kind::depth ||
                       texture.texture == texture_kind::depth_multisampled;
    if (function == texture_dimensions) {
      const std::size_t rows = texture.dimension == texture_dimension::d3 ? 3 : 2;
      return shaped(scalar_kind::u32, texture.dimension == texture_dimension::d1 ? 1 : rows);
    }
    if (function > texture_dimensions && function <= texture_store) {
      return function == texture_store ? type_id{} : u32_type;
    }
    const bool gathers = function == texture_gather || function == texture_gather_compare;
    const scalar_kind scalar =
        texture.scalar == scalar_kind::none ? scalar_kind::f32 : texture.scalar;
    return shaped(scalar, depth && !gathers ? 1 : 4);
  }

  bool is_constant_within(node_id id, double lowest, double highest) {
    const std::vector<double> known = known_components(out_, id);
    return !known.empty() && std::ranges::min(known) >= lowest &&
           std::ranges::max(known) <= highest;
  }

  node_id call_texture(builtin_function function, std::vector<node_id> arguments) {
    const bool has_component = tree_.type_of(arguments[0]).is_numeric() && arguments.size() > 1;
    const type texture = tree_.type_of(arguments[has_component ? 1 : 0]);
    const type last = tree_.type_of(arguments.back());
    const bool has_offset = function < texture_dimensions && function != texture_load &&
                            last.scalar == scalar_kind::i32 && last.kind == type_kind::vector;
    if (has_offset && !is_constant_within(arguments.back(), -8, 7)) {
      return out_.refuse("a texel offset that is not a constant from -8 to 7");
    }
    if (has_component && !is_constant_within(arguments[0], 0, 3)) {
      return out_.refuse("a gathered component that is not a constant from 0 to 3");
    }
    return make(function, texture_result(function, texture), arguments);
  }

  type_id other_result(builtin_function function, type_id first) const {
    switch (function) {
      case array_length:
        return u32_type;
      case sample_position:
        return shaped(scalar_kind::f32, 2);
      case workgroup_uniform_load:
        return tree_[first].element;
      case subgroup_ballot:
        return shaped(scalar_kind::u32, 4);
      default:
        return first;
    }
  }

  output& out_;
  module& tree_;
  result_types pairs_;
};

}  // namespace heddle::ast::detail::importing
