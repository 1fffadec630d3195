// What the lowerings of an entry point's inputs and of its outputs share.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <heddle/core/small_stack.hpp>
#include <heddle/msl/detail/lowering.hpp>
#include <heddle/msl/detail/stage_attributes.hpp>

namespace heddle::msl::detail {

// Inputs or outputs, with no struct among them.
using stage_variables = small_stack<ast::member, 32>;

struct stage_boundary {
  // The most that any GPU passes from one stage to the next.
  static constexpr std::size_t most_varyings = 124;

  stage_boundary(target& lowered, node_id entry_point, diagnostics& sink)
      : host(lowered),
        tree(lowered.tree()),
        function(entry_point),
        symbol(lowered.symbol_of(entry_point)),
        stage(lowered.signature_of(entry_point).stage),
        messages(sink) {}

  // Adds the members of a parameter or a result, or else the thing itself.
  void add_variables(symbol_id id, name_id name, stage_variables& variables) const {
    const ast::symbol& whole = tree[id];
    if (!tree[whole.type].structure) {
      variables.push({.name = name,
                      .type = whole.type,
                      .attributes = whole.attributes,
                      .source_offset = whole.source_offset});
    }
    for (const ast::member& field : tree.types.members(whole.type)) {
      variables.push(field);
    }
  }

  void check_locations(std::span<const ast::member> variables, std::uint32_t count,
                       std::string_view what) const {
    for (const ast::member& variable : variables) {
      if (const auto location = tree[variable.attributes].location; location >= count) {
        messages.error(
            tree.locate(variable.source_offset),
            concat("location ", *location, " is out of range: Metal has ", count, ' ', what));
        return;
      }
    }
  }

  void check_varyings(std::span<const ast::member> variables) const {
    std::size_t count = 0;
    for (const ast::member& variable : variables) {
      if (tree[variable.attributes].location && ++count > most_varyings) {
        messages.error(tree.locate(variable.source_offset),
                       concat("Metal passes at most ", most_varyings, " values between stages"));
        return;
      }
    }
  }

  // A struct whose members have the attributes that `attribute_for` writes.
  type_id declare(std::string_view suffix, std::span<ast::member> members,
                  name_id (*attribute_for)(target&, const attributes&, shader_stage)) const {
    for (auto field = members.begin(); field != members.end(); ++field) {
      if (std::ranges::find(members.begin(), field, field->name, &ast::member::name) != field) {
        field->name = tree.names.fresh(tree[field->name]);
      }
    }
    host.scratch_text.assign(host.name(symbol)).append(suffix);
    const type_id declared = host.build().declare_structure(host.scratch_text, members);
    for (std::size_t index = 0; index < members.size(); ++index) {
      const name_id text = attribute_for(host, tree[members[index].attributes], stage);
      host.form_of(declared, index).attribute = text;
    }
    host.new_globals.push_back(tree[tree.types.structure_of(declared).symbol].declaration);
    return declared;
  }

  target& host;
  ast::module& tree;
  node_id function;
  symbol_id symbol;
  shader_stage stage;
  diagnostics& messages;
};

}  // namespace heddle::msl::detail
