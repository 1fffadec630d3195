// Gives an entry point Metal's parameters, and makes its own from them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include <heddle/msl/detail/stage_boundary.hpp>
#include <heddle/msl/detail/vertex_puller.hpp>

namespace heddle::msl::detail {

class input_lowerer : private stage_boundary {
 public:
  explicit input_lowerer(const stage_boundary& boundary) : stage_boundary(boundary) {}

  void run() {
    small_stack<symbol_id> parameters;
    for (const symbol_id parameter : tree.parameters(symbol)) {
      parameters.push(parameter);
    }
    host.signature_of(function).parameters = {};
    for (const symbol_id parameter : parameters.from(0)) {
      keep_if_builtin(parameter);
    }
    if (!pulls_vertices() && !declare_stage_in(parameters.from(0))) {
      return;
    }
    small_stack<node_id> declarations;
    for (const symbol_id parameter : parameters.from(0)) {
      if (!host.decorations.get(parameter)) {
        tree[parameter].kind = ast::symbol_kind::let;
        declarations.push(host.build().declare(parameter, gather(parameter)));
      }
    }
    host.prepend(host.child(function, 0), declarations.from(0));
  }

 private:
  bool pulls_vertices() const {
    return stage == shader_stage::vertex && !host.settings().vertex_buffers.empty();
  }

  // Returns false after an error.
  bool declare_stage_in(std::span<const symbol_id> parameters) {
    stage_variables inputs;
    for (const symbol_id parameter : parameters) {
      add_variables(parameter, tree[parameter].name, inputs);
    }
    inputs.remove_if([&](const ast::member& input) {
      return tree[input.attributes].builtin != builtin_value::none;
    });
    if (stage == shader_stage::vertex) {
      check_locations(inputs.from(0), 31, "vertex attributes");
    } else {
      check_varyings(inputs.from(0));
    }
    if (!inputs.empty() && !messages.has_errors()) {
      stage_in_ =
          host.add_parameter(function, "in", declare("_in", inputs.from(0), input_attribute));
      host.decorations[stage_in_] = tree.names.intern("[[stage_in]]");
    }
    return !messages.has_errors();
  }

  // Metal takes each attribute once.
  void keep_if_builtin(symbol_id parameter) {
    const std::string_view attribute = builtin_attribute(tree[tree[parameter].attributes].builtin);
    if (!attribute.empty() && !host.find_input(function, tree.names.intern(attribute))) {
      host.decorations[parameter] = tree.names.intern(attribute);
      tree.parameter_lists.append(host.signature_of(function).parameters, parameter);
    }
  }

  node_id builtin(builtin_value value, type_id held) {
    return host.input(function, builtin_attribute(value), name_of(value), held);
  }

  node_id read(const ast::member& input) {
    const builtin_value value = tree[input.attributes].builtin;
    if (value == builtin_value::none) {
      return pulls_vertices()
                 ? vertex_puller(host, function, messages).read(input)
                 : host.build().member_of(host.make_reference(stage_in_), next_input_++);
    }
    if (!builtin_attribute(value).empty()) {
      return builtin(value, input.type);
    }
    const type_id triple = ast::numeric_type(scalar_kind::u32, 3);
    const bool of_groups = value == builtin_value::workgroup_index;
    const node_id id = builtin(
        of_groups ? builtin_value::workgroup_id : builtin_value::global_invocation_id, triple);
    const node_id extent = of_groups
                               ? builtin(builtin_value::num_workgroups, triple)
                               : host.input(function, "[[threads_per_grid]]", "grid_size", triple);
    return host.make_native({"wgsl::linear_index($0, $1)", helper::linear_index}, ast::u32_type,
                            {id, extent});
  }

  // The value of what was a parameter.
  node_id gather(symbol_id parameter) {
    stage_variables inputs;
    add_variables(parameter, {}, inputs);
    small_stack<node_id> parts;
    for (const ast::member& input : inputs.from(0)) {
      parts.push(read(input));
    }
    const type_id whole = tree[parameter].type;
    return tree[whole].structure ? host.build().value(ast::construct{whole}, whole, parts.from(0))
                                 : parts.top();
  }

  symbol_id stage_in_{};
  std::uint32_t next_input_ = 0;
};

}  // namespace heddle::msl::detail
