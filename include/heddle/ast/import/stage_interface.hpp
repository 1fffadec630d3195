// Turns the inputs and outputs of a stage into an entry point's parameters and result.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <heddle/ast/import/variables.hpp>
#include <heddle/ast/typing/stages.hpp>

namespace heddle::ast::detail::importing {

class stage_interface {
 public:
  stage_interface(session& state, source_symbol_id entry)
      : state_(state), out_(state.out), tree_(state.out.tree), entry_(entry) {}

  const std::vector<symbol_id>& parameters() const { return parameters_; }

  // Adds the parameters that an input arrives in, and returns its value.
  operand receive(source_symbol_id id) {
    const source_symbol& named = state_.program[id];
    const type_id type = state_.types.value_type(named.type);
    const std::vector<port> ports = ports_of(id, true);
    if (ports.size() == 1 && ports[0].path.empty() && ports[0].type == type) {
      return {add_parameter(ports[0], named.name)};
    }
    if (ports.size() == 1 && ports[0].path.empty()) {
      const node_id value = coerce(out_, add_parameter(ports[0], concat(named.name, "_in")), type);
      return {out_.declare(symbol_kind::let, named.name, type, value)};
    }
    const operand whole{out_.declare(symbol_kind::variable, named.name, type)};
    for (const port& part : ports) {
      const node_id value = add_parameter(part, concat(part.name, "_in"));
      state_.values.store(follow(whole, part), {value});
    }
    return whole;
  }

  // `id` is an output variable, or the entry point for its own result.
  void add_output(source_symbol_id id) {
    for (port& part : ports_of(id, false)) {
      outputs_.push_back(std::move(part));
    }
  }

  // Gives the function its result: the only output, or a struct of them all.
  void declare_result(symbol_id function) {
    const auto is_position = [](const port& part) {
      return part.attributes.builtin == builtin_value::position;
    };
    if (stage() == shader_stage::vertex && std::ranges::none_of(outputs_, is_position)) {
      outputs_.push_back({.name = "position",
                          .type = typing::rule_of(builtin_value::position).type,
                          .attributes = {.builtin = builtin_value::position}});
    }
    if (outputs_.size() == 1 && !outputs_[0].attributes.blend_source) {
      result_ = outputs_[0].type;
      tree_[function].attributes = out_.keep(outputs_[0].attributes);
    } else if (!outputs_.empty()) {
      result_ = declare_output_structure();
    }
    tree_[function].type = result_;
  }

  // What a `return` of the host's entry point returns. `own` is its operand, if it has one.
  node_id result(operand own) {
    own = own.node && outputs_.size() > 1 ? state_.values.stabilise(own) : own;
    std::vector<node_id> parts;
    for (const port& part : outputs_) {
      const operand whole = part.owner == entry_ ? own : state_.bindings.get(part.owner);
      if (!whole.node) {
        parts.push_back(out_.build.zero(part.type));
        continue;
      }
      const bool is_shared = part.owner != entry_ || outputs_.size() > 1;
      const operand found = follow(whole, part, is_shared);
      parts.push_back(coerce(out_, state_.values.load(found), part.type));
    }
    return parts.empty() ? node_id{} : construct_value(out_, result_, parts);
  }

 private:
  // One scalar or vector that crosses the boundary of the stage.
  struct port {
    source_symbol_id owner{};
    std::vector<std::uint32_t> path{};
    std::string name{};
    type_id type{};
    heddle::attributes attributes{};
  };

  struct splitting {
    bool is_input = false;
    std::optional<std::uint32_t> location{};  // The next one.
    std::vector<port> ports{};
    std::size_t steps = 0;
  };

  // Far more than any device has, and a bound on the work that a huge array can cause.
  static constexpr std::size_t max_parts = 1024;

  shader_stage stage() const { return state_.program[entry_].entry.stage; }

  node_id add_parameter(const port& part, const std::string& name) {
    const symbol_id id =
        parameters_.emplace_back(out_.local(symbol_kind::parameter, name, part.type));
    tree_[id].attributes = out_.keep(part.attributes);
    return out_.build.reference_to(id);
  }

  operand follow(operand whole, const port& part, bool is_shared = true) {
    whole = is_shared ? state_.values.copy(whole) : whole;
    for (const std::uint32_t index : part.path) {
      whole = state_.values.part(whole, index);
    }
    return whole;
  }

  type_id declare_output_structure() {
    std::vector<member> members;
    members.reserve(outputs_.size());
    out_.begin_structure();
    for (const port& part : outputs_) {
      members.push_back({.name = out_.member_name(part.name),
                         .type = part.type,
                         .attributes = out_.keep(part.attributes)});
    }
    return out_.structure("Outputs", members);
  }

  std::vector<port> ports_of(source_symbol_id id, bool is_input) {
    const source_symbol& named = state_.program[id];
    splitting found{.is_input = is_input, .location = named.facts.attributes.location};
    const port whole{.owner = id,
                     .name = id == entry_ ? "result" : named.name,
                     .type = state_.types.value_type(named.type),
                     .attributes = named.facts.attributes};
    if (whole.type) {
      split(whole, named.type, found);
    }
    if (whole.type && found.ports.empty() && tree_[whole.type].kind != type_kind::structure) {
      out_.refuse("'", named.name, "', which has no location and is not one of WGSL's built-ins,");
    }
    return std::move(found.ports);
  }

  void split(const port& whole, source_type_id source, splitting& found) {
    const type shape = tree_[whole.type];
    const bool is_clip = whole.attributes.builtin == builtin_value::clip_distances;
    const bool has_parts = shape.kind == type_kind::matrix || shape.kind == type_kind::array ||
                           shape.kind == type_kind::structure;
    if (is_clip || !has_parts) {
      return add_port(whole, found);
    }
    const source_type& given = state_.program[source];
    for (std::uint32_t index = 0; index < tree_.types.part_count(whole.type); ++index) {
      if (++found.steps > max_parts) {
        out_.refuse("an input or an output of more than ", max_parts, " parts");
        return;
      }
      port part = whole;
      part.path.push_back(index);
      part.type = tree_.types.part_type(whole.type, index);
      if (given.members.empty()) {
        part.name = concat(whole.name, '_', index);
        split(part, given.element, found);
      } else if (enter_member(part, given.members[index], found)) {
        split(part, given.members[index].type, found);
      }
    }
  }

  // Returns false for a built-in that stands in a block only because the language puts it there.
  bool enter_member(port& part, const source_member& field, splitting& found) const {
    const attributes outer = std::exchange(part.attributes, field.attributes);
    part.name = field.name;
    part.attributes.invariant = field.attributes.invariant || outer.invariant;
    if (field.attributes.interpolation == interpolation_type::none) {
      part.attributes.interpolation = outer.interpolation;
      part.attributes.sampling = outer.sampling;
    }
    found.location = field.attributes.location ? field.attributes.location : found.location;
    return field.attributes.builtin == builtin_value::none ||
           state_.program[part.owner].where != storage::output ||
           state_.used.uses_member(part.owner, part.path[0]);
  }

  void add_port(port part, splitting& found) {
    const attributes given = part.attributes;
    const type shape = tree_[part.type];
    if (given.builtin != builtin_value::none &&
        !has_builtin(stage(), found.is_input, given.builtin)) {
      out_.refuse("the built-in '", name_of(given.builtin), "' as an ",
                  found.is_input ? "input" : "output", " of a ", name_of(stage()), " shader");
    } else if (given.builtin != builtin_value::none) {
      part.attributes = {.builtin = given.builtin,
                         .depth = given.depth,
                         .invariant = given.invariant && given.builtin == builtin_value::position};
      const type_id fixed = typing::rule_of(given.builtin).type;
      part.type = fixed ? fixed : part.type;
    } else if (!found.location) {
      return;
    } else if (!shape.is_numeric() || shape.scalar == scalar_kind::boolean ||
               width_of(shape.scalar) == 64) {
      out_.refuse("an input or an output of type '", type_name(tree_, part.type), "'");
    } else {
      part.type = shaped(widened(shape.scalar), shape.rows);
      part.attributes = {.location = (*found.location)++, .blend_source = given.blend_source};
      if (found.is_input == (stage() == shader_stage::fragment)) {
        set_interpolation(part.attributes, given, shape.scalar);
      }
    }
    if (is_in_wgsl(given.builtin)) {
      enable_what_it_needs(part.attributes);
    } else {
      out_.move_to(state_.program[part.owner].location);
      out_.require(extension::stage_values, '\'', part.name, '\'');
    }
    found.ports.push_back(std::move(part));
  }

  static void set_interpolation(attributes& result, const attributes& given, scalar_kind scalar) {
    const bool is_flat = is_integer(scalar) || given.interpolation == interpolation_type::flat;
    const bool picks_vertex = given.sampling == interpolation_sampling::first ||
                              given.sampling == interpolation_sampling::either;
    const bool is_positioned =
        given.sampling != interpolation_sampling::none && is_flat == picks_vertex;
    result.sampling = is_positioned ? given.sampling : interpolation_sampling::none;
    result.interpolation = is_flat ? interpolation_type::flat : given.interpolation;
    if (is_positioned && result.interpolation == interpolation_type::none) {
      result.interpolation = interpolation_type::perspective;
    }
  }

  void enable_what_it_needs(const attributes& given) const {
    if (given.blend_source) {
      tree_.enable(extension::dual_source_blending);
    } else if (const std::optional<extension> needed = typing::rule_of(given.builtin).needs) {
      tree_.enable(*needed);
    }
  }

  session& state_;
  output& out_;
  module& tree_;
  source_symbol_id entry_;
  std::vector<symbol_id> parameters_;
  std::vector<port> outputs_;
  type_id result_;
};

}  // namespace heddle::ast::detail::importing
