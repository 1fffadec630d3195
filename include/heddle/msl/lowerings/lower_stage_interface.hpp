// Gives entry points the parameters and results that Metal asks for: a parameter for each built-in
// input, one `[[stage_in]]` struct for the other inputs, and one struct for the outputs.
//
//   @fragment fn shade(@location(0) uv: vec2f) -> @location(0) vec4f { return f(uv); }
//
//   =>   struct shade_in { float2 uv [[user(locn0)]]; };
//        struct shade_out { float4 value [[color(0)]]; };
//        fragment shade_out shade(shade_in in [[stage_in]]) {
//          const float2 uv = in.uv;
//          return shade_out{.value = f(uv)};
//        }
//
// Establishes metal_interface. Costs a rebuild of the statements of each entry point with a result.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/msl/detail/lowering.hpp>
#include <heddle/msl/detail/stage_attributes.hpp>

namespace heddle::msl {

namespace detail {

class interface_lowerer : public statement_rewrite {
 public:
  // New structs go in `declarations`.
  interface_lowerer(target& host, node_id function, std::vector<node_id>& declarations,
                    diagnostics& messages)
      : host_(host),
        tree_(host.tree()),
        build_(host.build()),
        function_(function),
        symbol_(host.symbol_of(function)),
        stage_(host.signature_of(function).stage),
        declarations_(declarations),
        messages_(messages) {}

  void lower_inputs() {
    const std::span<const symbol_id> written = tree_.parameters(symbol_);
    const std::vector<symbol_id> parameters(written.begin(), written.end());
    host_.signature_of(function_).parameters = {};
    std::vector<ast::member> located;
    for (const symbol_id parameter : parameters) {
      keep_if_builtin(parameter);
      for (const ast::member& leaf : leaves_of(parameter, tree_[parameter].name)) {
        if (tree_[leaf.attributes].builtin == builtin_value::none) {
          located.push_back(leaf);
        }
      }
    }
    if (stage_ == shader_stage::vertex) {
      check_locations(located, 31, "vertex attributes");
    }
    if (!located.empty()) {
      stage_in_ = host_.add_parameter(function_, "in", declare("_in", located, input_attribute));
      host_.decorations[stage_in_] = tree_.names.intern("[[stage_in]]");
    }
    std::vector<node_id> declarations;
    for (const symbol_id parameter : parameters) {
      if (!host_.decorations.get(parameter)) {
        tree_[parameter].kind = ast::symbol_kind::let;
        declarations.push_back(build_.declare(parameter, gather(parameter)));
      }
    }
    host_.prepend(host_.child(function_, 0), declarations);
  }

  void lower_outputs() {
    if (!tree_[symbol_].type) {
      return;
    }
    std::vector<ast::member> leaves = leaves_of(symbol_, tree_.names.intern("value"));
    for (const ast::member& leaf : leaves) {
      host_.output().has_invariant_position |=
          stage_ == shader_stage::vertex && tree_[leaf.attributes].invariant;
      has_array_ |= tree_[leaf.type].kind == type_kind::array;
    }
    if (stage_ == shader_stage::fragment) {
      check_locations(leaves, 8, "colour attachments");
    }
    if (writes_point_size()) {
      leaves.push_back({.name = tree_.names.intern("point_size"), .type = ast::f32_type});
    }
    outputs_ = declare("_out", leaves, output_attribute);
    tree_[symbol_].type = outputs_;
    rebuild(host_, function_, *this, messages_);
  }

  void rewrite(const ast::return_statement& /*node*/, const edit_at& at) {
    const node_id value = at.child(0);
    const ast::node returned = tree_[value];
    node_id result;
    if (!tree_[returned.type].structure) {
      result = build_.value(ast::construct{outputs_}, outputs_, {value});
    } else if (returned.value && tree_[returned.value].part_count == 0) {
      result = build_.zero(outputs_);
    } else if (returned.is<ast::construct>() && !has_array_) {
      tree_[value].payload = ast::construct{outputs_};
      tree_[value].type = outputs_;
      result = value;
    } else if (returned.is<ast::reference>()) {
      result = scatter(host_.symbol_of(value));
    } else {
      const symbol_id kept = build_.local(ast::symbol_kind::let, "result", returned.type);
      at.insert_before(build_.declare(kept, value));
      result = scatter(kept);
    }
    if (writes_point_size() && tree_[result].is<ast::construct>()) {
      host_.append(result, build_.constant(tree_.constants.real(ast::f32_type, 1)));
    }
    host_.put(at.node(), 0, result);
  }

 private:
  bool writes_point_size() const {
    return stage_ == shader_stage::vertex && host_.settings().writes_point_size;
  }

  void check_locations(std::span<const ast::member> leaves, std::uint32_t count,
                       std::string_view what) const {
    for (const ast::member& leaf : leaves) {
      if (const auto location = tree_[leaf.attributes].location; location >= count) {
        messages_.error(
            tree_.locate(leaf.source_offset),
            concat("location ", *location, " is out of range: Metal has ", count, ' ', what));
      }
    }
  }

  // The members of a parameter or a result, or else the thing itself.
  std::vector<ast::member> leaves_of(symbol_id id, name_id name) const {
    if (!tree_[tree_[id].type].structure) {
      return {{.name = name,
               .type = tree_[id].type,
               .attributes = tree_[id].attributes,
               .source_offset = tree_[id].source_offset}};
    }
    const std::span<const ast::member> members = tree_.types.members(tree_[id].type);
    return {members.begin(), members.end()};
  }

  type_id declare(std::string_view suffix, std::vector<ast::member>& members,
                  std::string (*attribute_for)(const attributes&, shader_stage)) {
    for (auto field = members.begin(); field != members.end(); ++field) {
      if (std::ranges::find(members.begin(), field, field->name, &ast::member::name) != field) {
        field->name = tree_.names.fresh(tree_[field->name]);
      }
    }
    const type_id declared = build_.declare_structure(concat(host_.name(symbol_), suffix), members);
    for (std::size_t index = 0; index < members.size(); ++index) {
      const std::string text = attribute_for(tree_[members[index].attributes], stage_);
      host_.form_of(declared, index).attribute = tree_.names.intern(text);
    }
    declarations_.push_back(tree_[tree_.types.structure_of(declared).symbol].declaration);
    return declared;
  }

  void keep_if_builtin(symbol_id parameter) {
    const std::string_view attribute =
        builtin_attribute(tree_[tree_[parameter].attributes].builtin);
    if (!attribute.empty()) {
      host_.decorations[parameter] = tree_.names.intern(attribute);
      tree_.parameter_lists.append(host_.signature_of(function_).parameters, parameter);
    }
  }

  node_id builtin(builtin_value value, type_id held) {
    return host_.input(function_, builtin_attribute(value), name_of(value), held);
  }

  node_id read(const ast::member& leaf) {
    const builtin_value value = tree_[leaf.attributes].builtin;
    if (value == builtin_value::none) {
      return build_.member_of(build_.reference_to(stage_in_), next_input_++);
    }
    if (!builtin_attribute(value).empty()) {
      return builtin(value, leaf.type);
    }
    const type_id triple = ast::numeric_type(scalar_kind::u32, 3);
    const bool of_groups = value == builtin_value::workgroup_index;
    const node_id id = builtin(
        of_groups ? builtin_value::workgroup_id : builtin_value::global_invocation_id, triple);
    const node_id extent =
        of_groups ? builtin(builtin_value::num_workgroups, triple)
                  : host_.input(function_, "[[threads_per_grid]]", "grid_size", triple);
    return host_.make_native({"wgsl::linear_index($0, $1)", helper::linear_index}, ast::u32_type,
                             {id, extent});
  }

  // The value of what was a parameter.
  node_id gather(symbol_id parameter) {
    std::vector<node_id> parts;
    for (const ast::member& leaf : leaves_of(parameter, {})) {
      parts.push_back(read(leaf));
    }
    const type_id whole = tree_[parameter].type;
    return tree_[whole].structure ? build_.value(ast::construct{whole}, whole, parts) : parts[0];
  }

  // The outputs, from a struct that has a name.
  node_id scatter(symbol_id source) {
    std::vector<node_id> parts;
    for (std::uint32_t index = 0; index < tree_.types.part_count(tree_[source].type); ++index) {
      const node_id part = build_.member_of(build_.reference_to(source), index);
      parts.push_back(tree_.type_of(part).kind == type_kind::array ? list_elements(part) : part);
    }
    return build_.value(ast::construct{outputs_}, outputs_, parts);
  }

  // Clip distances are a C array, which cannot be copied whole.
  node_id list_elements(node_id array) {
    std::string pattern;
    for (std::uint32_t index = 0; index < tree_.type_of(array).count.value; ++index) {
      pattern += concat(index == 0 ? "{" : ", ", "$0[", index, ']');
    }
    return host_.make_native({pattern + '}'}, host_.type_of(array), {array});
  }

  target& host_;
  ast::module& tree_;
  ast::builder build_;
  node_id function_;
  symbol_id symbol_;
  shader_stage stage_;
  std::vector<node_id>& declarations_;
  diagnostics& messages_;
  symbol_id stage_in_{};
  std::uint32_t next_input_ = 0;
  type_id outputs_{};
  bool has_array_ = false;
};

}  // namespace detail

// Each parameter of an entry point has one of Metal's attributes.
struct metal_interface {
  static constexpr std::string_view name = "Metal interface";

  static void check(target& host, diagnostics& messages) {
    detail::for_each_entry_point(host, [&](node_id function) {
      for (const symbol_id parameter : host.tree().parameters(host.symbol_of(function))) {
        if (!host.decorations.get(parameter)) {
          messages.error(host.location(function),
                         concat("the parameter '", host.name(parameter), "' has no attribute"));
        }
      }
    });
  }
};

struct lower_stage_interface : detail::lowering {
  static constexpr std::string_view name = "lower-stage-interface";
  static constexpr auto establishes = properties<metal_interface>;

  static void run(target& host, diagnostics& messages) {
    std::vector<node_id> declarations;
    detail::for_each_entry_point(host, [&](node_id function) {
      detail::interface_lowerer lowerer(host, function, declarations, messages);
      lowerer.lower_inputs();
      lowerer.lower_outputs();
    });
    host.prepend(host.root(), declarations);
  }
};

}  // namespace heddle::msl
