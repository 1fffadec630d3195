// Keeps each entry point to what WGSL allows in its stage. Other languages allow more.
#pragma once

#include <array>
#include <cstddef>
#include <map>
#include <string_view>
#include <utility>

#include <heddle/ast/import/variables.hpp>
#include <heddle/ast/typing/stages.hpp>

namespace heddle::ast::detail::importing {

// Follows the nodes as they are made, and refuses an entry point that reaches what it may not.
class stage_rules {
 public:
  explicit stage_rules(session& state) : state_(state), out_(state.out) {
    for (const source_symbol_id function : state.program.functions) {
      has_vertex_stage_ |= state.program[function].entry.stage == shader_stage::vertex;
    }
  }

  void note(node_id first_new) {
    for (std::size_t index = first_new.index(); index <= out_.tree.nodes.size(); ++index) {
      const node& item = out_.tree[node_id(index)];
      for (std::size_t stage = 1; may_be_obstacle(item) && stage < obstacles_.size(); ++stage) {
        if (obstacles_[stage].what.empty()) {
          obstacles_[stage] = obstacle_in(item, static_cast<shader_stage>(stage));
        }
      }
    }
  }

  void end_function(source_symbol_id id) {
    const shader_stage stage = state_.program[id].entry.stage;
    const obstacle found = obstacles_[static_cast<std::size_t>(stage)];
    functions_[state_.functions.get(id)] = std::exchange(obstacles_, {});
    if (!found.what.empty()) {
      out_.move_to(found.where);
      out_.refuse("'", found.what, "' in a ", name_of(stage), " shader");
    } else if (stage != shader_stage::none) {
      check_bindings(id);
    }
  }

 private:
  struct obstacle {
    std::string_view what{};
    source_location where{};
  };

  // The first one for each stage.
  using obstacles = std::array<obstacle, enum_names<shader_stage>.size()>;

  static bool may_be_obstacle(const node& item) {
    return item.is<reference>() ? item.is_place() && item.space != address_space::function
                                : item.is<call>() || item.is<intrinsic>() || item.is<discard>();
  }

  obstacle obstacle_in(const node& item, shader_stage stage) const {
    if (const auto* callee = item.try_as<call>()) {
      return functions_.get(callee->callee)[static_cast<std::size_t>(stage)];
    }
    if (const auto* builtin = item.try_as<intrinsic>()) {
      // The variable that it writes is the obstacle.
      const builtin_family family = family_of(builtin->function);
      const bool is_allowed = has_function(stage, builtin->function) ||
                              family == builtin_family::atomic ||
                              family == builtin_family::texture_write;
      return {is_allowed ? "" : name_of(builtin->function), out_.where};
    }
    if (item.is<discard>()) {
      return {typing::stages_with_discard.contains(stage) ? "" : "discard", out_.where};
    }
    const auto* named = item.try_as<reference>();
    if (named == nullptr ||
        typing::stages_with(out_.tree, out_.tree[named->symbol]).contains(stage)) {
      return {};
    }
    if (item.space == address_space::workgroup) {
      return {"var<workgroup>", out_.where};
    }
    return vertex_store(item.space == address_space::handle ? "texture_storage<write>"
                                                            : "var<storage, read_write>");
  }

  obstacle vertex_store(std::string_view what) const {
    if (!out_.beyond_wgsl) {
      return {what, out_.where};
    }
    if (has_vertex_stage_) {
      out_.tree.enable(extension::vertex_stores);
    }
    return {};
  }

  void check_bindings(source_symbol_id entry) {
    std::map<binding_point, const source_symbol*> owners;
    for (const source_symbol_id id : state_.used.of_function(entry).stage_variables) {
      const source_symbol& named = state_.program[id];
      if (!named.facts.attributes.binding) {
        continue;
      }
      // Each table of descriptors is only read, so several can be views of one.
      const auto [owner, is_new] = owners.try_emplace(binding_of(named), &named);
      if (!is_new && (!is_descriptor_array(state_.program, named.type) ||
                      !is_descriptor_array(state_.program, owner->second->type))) {
        out_.move_to(named.location);
        out_.refuse("using '", owner->second->name, "' and '", named.name, "' at one binding");
      }
    }
  }

  session& state_;
  output& out_;
  bool has_vertex_stage_ = false;
  obstacles obstacles_{};
  side_table<symbol_id, obstacles> functions_;
};

}  // namespace heddle::ast::detail::importing
