// Makes an entry point return one struct with Metal's attributes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

#include <heddle/msl/detail/stage_boundary.hpp>

namespace heddle::msl::detail {

class output_lowerer : private stage_boundary {
 public:
  explicit output_lowerer(const stage_boundary& boundary) : stage_boundary(boundary) {}

  void run() {
    const bool had_result = static_cast<bool>(tree[symbol].type);
    if (had_result) {
      add_variables(symbol, tree.names.intern("value"), outputs_);
    }
    own_count_ = outputs_.size();
    add_outputs_of_options();
    if (stage == shader_stage::fragment) {
      check_locations(outputs_.from(0), 8, "colour attachments");
    } else {
      check_varyings(outputs_.from(0));
    }
    if (outputs_.empty() || messages.has_errors()) {
      return;
    }
    for (const ast::member& output : outputs_.from(0)) {
      host.output().has_invariant_position |=
          stage == shader_stage::vertex && tree[output.attributes].invariant;
      has_array_ |= tree[output.type].kind == type_kind::array;
    }
    if (!had_result) {
      host.append(host.child(function, 0), host.make_empty_return(function));
    }
    result_ = declare("_out", outputs_.from(0), output_attribute);
    tree[symbol].type = result_;
    rebuild(host, function, *this, messages);
  }

  edit<target> rewrite(const ast::return_statement& /*node*/, const edit_at& at) {
    small_stack<node_id> parts;
    if (at.child(0)) {
      split(at, parts);
    }
    for (std::size_t index = 0; index < outputs_.size(); ++index) {
      if (index < own_count_) {
        parts[index] = adjusted(outputs_[index], parts[index]);
      } else {
        parts.push(value_of_added(outputs_[index]));
      }
    }
    const node_id result = host.build().value(ast::construct{result_}, result_, parts.from(0));
    return at.replace(host.build().statement(ast::return_statement{}, {result}));
  }

 private:
  bool masks_samples() const {
    return stage == shader_stage::fragment && host.settings().sample_mask != 0xFFFFFFFFU;
  }

  bool is(const ast::member& output, builtin_value value) const {
    return tree[output.attributes].builtin == value;
  }

  void add_outputs_of_options() {
    if (stage == shader_stage::vertex && host.settings().writes_point_size) {
      add_unless_present(builtin_value::point_size, ast::f32_type);
    }
    if (masks_samples()) {
      add_unless_present(builtin_value::sample_mask, ast::u32_type);
    }
  }

  void add_unless_present(builtin_value value, type_id held) {
    const auto is_it = [&](const ast::member& output) { return is(output, value); };
    if (std::ranges::none_of(outputs_.from(0), is_it)) {
      outputs_.push({.name = tree.names.intern(name_of(value)),
                     .type = held,
                     .attributes = tree.attributes.add({.builtin = value})});
    }
  }

  node_id value_of_added(const ast::member& output) const {
    return is(output, builtin_value::sample_mask)
               ? host.make_unsigned(host.settings().sample_mask)
               : host.build().constant(tree.constants.real(ast::f32_type, 1));
  }

  node_id adjusted(const ast::member& output, node_id value) const {
    if (is(output, builtin_value::sample_mask) && masks_samples()) {
      return host.make_binary(value, binary_operator::bit_and, value_of_added(output));
    }
    if (!is(output, builtin_value::frag_depth) || !host.settings().clamps_frag_depth) {
      return value;
    }
    if (!host.depth_range) {
      host.depth_range = host.add_engine_buffer(
          address_space::uniform, ast::numeric_type(scalar_kind::f32, 2), "depth_range");
    }
    const auto limit = [&](std::uint8_t which) {
      return host.build().component_of(host.make_reference(host.depth_range), which);
    };
    return host.make_intrinsic(builtin_function::clamp, {value, limit(0), limit(1)});
  }

  // Takes apart the value that a statement returns.
  void split(const edit_at& at, small_stack<node_id>& parts) const {
    const node_id value = at.take(0);
    const ast::node returned = tree[value];
    if (!tree[returned.type].structure) {
      parts.push(value);
    } else if (returned.is<ast::construct>() && returned.children.count != 0 && !has_array_) {
      for (std::size_t slot = 0; slot < returned.children.count; ++slot) {
        parts.push(at.take(value, slot));
      }
    } else if (returned.is<ast::reference>()) {
      list_members(host.symbol_of(value), parts);
    } else {
      const symbol_id kept = host.build().local(ast::symbol_kind::let, "result", returned.type);
      at.insert_before(host.build().declare(kept, value));
      list_members(kept, parts);
    }
  }

  void list_members(symbol_id source, small_stack<node_id>& parts) const {
    for (std::uint32_t index = 0; index < own_count_; ++index) {
      const node_id part = host.build().member_of(host.make_reference(source), index);
      parts.push(tree.type_of(part).kind == type_kind::array ? list_elements(part) : part);
    }
  }

  // Clip distances are a C array, which cannot be copied whole.
  node_id list_elements(node_id array) const {
    std::string pattern;
    for (std::uint32_t index = 0; index < tree.type_of(array).count.value; ++index) {
      pattern += concat(index == 0 ? "{" : ", ", "$0[", index, ']');
    }
    return host.make_native({pattern + '}'}, host.type_of(array), {array});
  }

  stage_variables outputs_;
  std::size_t own_count_ = 0;  // The options add the rest.
  type_id result_{};
  bool has_array_ = false;
};

}  // namespace heddle::msl::detail
