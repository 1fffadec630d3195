// The rules for what passes into and out of an entry point.
#pragma once

#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include <heddle/ast/typing/stages.hpp>
#include <heddle/wgsl/detail/reader/attributes.hpp>
#include <heddle/wgsl/detail/reader/context.hpp>

namespace heddle::wgsl::detail::parsing {

inline constexpr attribute_set io_attributes =
    set_of(attribute::builtin, attribute::location, attribute::interpolate, attribute::invariant);

inline bool check_builtin_type(context& in, builtin_value builtin, ast::type_id id,
                               std::uint32_t offset) {
  const ast::typing::builtin_value_rule rule = ast::typing::rule_of(builtin);
  if (rule.needs && !in.require(*rule.needs, offset, "@builtin(", builtin, ")")) {
    return false;
  }
  if (rule.type) {
    return id == rule.type ||
           in.fail(offset, "@builtin(", builtin, ") must have the type ", rule.type, ", not ", id);
  }
  const ast::type& type = in.tree[id];
  const bool fits = type.kind == ast::type_kind::array && type.element == ast::f32_type &&
                    type.count.value >= 1 && type.count.value <= 8;
  return fits ||
         in.fail(offset, "@builtin(", builtin, ") must be an array of 1 to 8 f32, not ", id);
}

// The rules that hold whether or not an entry point uses the member, parameter or result.
inline bool check_io_attributes(context& in, const attribute_list& list, ast::type_id carried) {
  using enum attribute;
  const ast::type& type = in.tree[carried];
  if (list.has(builtin) &&
      !check_builtin_type(in, list.values.builtin, carried, list.offset_of(builtin))) {
    return false;
  }
  if (list.has(location) && (type.columns != 1 || type.scalar == scalar_kind::boolean)) {
    return in.fail(list.offset_of(location),
                   "@location needs a number or a vector of numbers, not ", carried);
  }
  for (const attribute dependent : {interpolate, blend_source}) {
    if (list.has(dependent) && !list.has(location)) {
      return in.fail(list.offset_of(dependent), "@", dependent, " needs @location");
    }
  }
  if (list.has(interpolate) && is_integer(type.scalar) &&
      list.values.interpolation != interpolation_type::flat) {
    return in.fail(list.offset_of(interpolate), "an integer must have 'flat' interpolation");
  }
  return !list.has(invariant) || list.values.builtin == builtin_value::position ||
         in.fail(list.offset_of(invariant), "@invariant needs @builtin(position)");
}

// `blended` is the first of the struct's members that has @blend_src.
inline bool check_dual_source(context& in, std::span<const ast::member> members,
                              const ast::member& blended) {
  std::array<std::uint32_t, 2> sources{};
  for (const ast::member& member : members) {
    const heddle::attributes& values = in.tree[member.attributes];
    if (!values.location) {
      continue;
    }
    if (!values.blend_source || *values.location != 0) {
      return in.fail(member.source_offset,
                     "in a struct with @blend_src, each member with a "
                     "location must have @location(0) and @blend_src");
    }
    if (member.type != blended.type) {
      return in.fail(member.source_offset, "the two @blend_src members must have the same type");
    }
    ++sources[*values.blend_source];
  }
  return (sources[0] == 1 && sources[1] == 1) ||
         in.fail(blended.source_offset,
                 "a struct with @blend_src must have one member with "
                 "@blend_src(0) and one with @blend_src(1)");
}

inline bool check_member_locations(context& in, std::span<const ast::member> members) {
  in.numbers.clear();
  for (const ast::member& member : members) {
    const heddle::attributes& values = in.tree[member.attributes];
    if (values.blend_source) {
      return check_dual_source(in, members, member);
    }
    if (values.location) {
      in.numbers.push({*values.location, member.source_offset});
    }
  }
  return check_unique(in, "location ");
}

// Entry points can share a struct, and each has to check all of its members.
inline constexpr std::uint32_t most_stage_variables = 1U << 24U;

// Checks all the inputs, or all the outputs, of one entry point.
class interface_check {
 public:
  interface_check(context& in, shader_stage stage, bool is_output)
      : in_(in), stage_(stage), is_output_(is_output) {
    in.numbers.clear();
  }

  // A parameter, or the function for its result.
  bool add(const ast::symbol& carrier) {
    if (!in_.tree[carrier.type].structure) {
      return add_datum(in_.tree[carrier.attributes], carrier.type, carrier.source_offset);
    }
    const std::span<const ast::member> members = in_.tree.types.members(carrier.type);
    in_.stage_variables += members.size();
    if (in_.stage_variables > most_stage_variables) {
      return in_.fail(carrier.source_offset, "the entry points have more than ",
                      most_stage_variables, " inputs and outputs in all");
    }
    for (const ast::member& member : members) {
      if (!add_datum(in_.tree[member.attributes], member.type, member.source_offset)) {
        return in_.note(carrier.source_offset, carrier.type, " is an ", direction(), " of a ",
                        stage_, " shader here");
      }
    }
    return true;
  }

  bool has(builtin_value builtin) const { return builtins_[static_cast<std::size_t>(builtin)]; }

 private:
  std::string_view direction() const { return is_output_ ? "output" : "input"; }

  bool add_datum(const heddle::attributes& values, ast::type_id type, std::uint32_t offset) {
    if ((values.builtin != builtin_value::none) == values.location.has_value()) {
      return in_.fail(offset, "an ", direction(),
                      " of an entry point needs exactly one of @builtin and @location");
    }
    return values.location ? add_location(values, type, offset)
                           : add_builtin(values.builtin, offset);
  }

  bool add_builtin(builtin_value builtin, std::uint32_t offset) {
    if (!has_builtin(stage_, !is_output_, builtin)) {
      return in_.fail(offset, "@builtin(", builtin, ") is not an ", direction(), " of a ", stage_,
                      " shader");
    }
    if (has(builtin)) {
      return in_.fail(offset, "@builtin(", builtin, ") is used twice");
    }
    builtins_[static_cast<std::size_t>(builtin)] = true;
    return true;
  }

  bool add_location(const heddle::attributes& values, ast::type_id type, std::uint32_t offset) {
    if (stage_ == shader_stage::compute) {
      return in_.fail(offset, "a compute shader cannot use @location");
    }
    if (values.blend_source && (stage_ != shader_stage::fragment || !is_output_)) {
      return in_.fail(offset, "only the output of a fragment shader can use @blend_src");
    }
    const bool is_interpolated = is_output_ == (stage_ == shader_stage::vertex);
    if (is_interpolated && is_integer(in_.tree[type].scalar) &&
        values.interpolation != interpolation_type::flat) {
      return in_.fail(offset, "an integer that passes between stages needs @interpolate(flat)");
    }
    in_.numbers.push({*values.location, offset});
    return true;
  }

  context& in_;
  shader_stage stage_;
  bool is_output_;
  std::bitset<enum_names<builtin_value>.size()> builtins_;
};

// The locations of the outputs are those of one struct, which has checked them.
inline bool check_entry_point(context& in, ast::symbol_id id) {
  const shader_stage stage = in.tree.signature_of(id).stage;
  interface_check inputs(in, stage, false);
  for (const ast::symbol_id parameter : in.tree.parameters(id)) {
    if (!inputs.add(in.tree[parameter])) {
      return false;
    }
  }
  if (!check_unique(in, "location ")) {
    return false;
  }
  const ast::symbol& function = in.tree[id];
  if (function.type && stage == shader_stage::compute) {
    return in.fail(function.source_offset, "a compute shader cannot return a value");
  }
  interface_check outputs(in, stage, true);
  if (function.type && !outputs.add(function)) {
    return false;
  }
  return stage != shader_stage::vertex || outputs.has(builtin_value::position) ||
         in.fail(function.source_offset, "a vertex shader must return @builtin(position)");
}

}  // namespace heddle::wgsl::detail::parsing
