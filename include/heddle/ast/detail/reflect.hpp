// Gathers the reflection of a module.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <heddle/analysis/dependencies.hpp>
#include <heddle/ast/adapter/names.hpp>
#include <heddle/ast/reflection.hpp>
#include <heddle/ast/type_name.hpp>

namespace heddle::ast {

namespace detail {

class reflector {
 public:
  // Nothing is edited through the adapter.
  explicit reflector(const module& tree) : tree_(tree), host_(const_cast<module&>(tree)) {}

  reflection reflect() {
    reflection result;
    for (std::size_t index = 0; index < tree_.extensions.size(); ++index) {
      if (tree_.extensions[index]) {
        result.extensions.push_back(static_cast<extension>(index));
      }
    }
    dependencies<naming_adapter> uses(host_);
    for (std::uint32_t slot = 0; slot < host_.child_count(tree_.root); ++slot) {
      const symbol& named = symbol_at(slot);
      if (named.kind == symbol_kind::structure) {
        result.structures.push_back(structure_of(named));
      } else if (is_resource(named)) {
        result.resources.push_back(resource_of(named));
      } else if (is_override(named)) {
        result.overrides.push_back(override_of(named, tree_.child(item_at(slot), 0)));
      } else if (tree_.signatures[named.signature].stage != shader_stage::none) {
        result.entry_points.push_back(entry_point_of(named));
        add_uses(result.entry_points.back(), uses.needed_by({&slot, 1}));
      }
      if (is_too_large()) {
        return refusal(named);
      }
    }
    sort(result.resources);
    return result;
  }

 private:
  node_id item_at(std::uint32_t slot) const { return tree_.child(tree_.root, slot); }
  const symbol& symbol_at(std::uint32_t slot) const {
    return tree_[host_.symbol_of(item_at(slot))];
  }

  // Entry points can share a struct or a callee, and members a long name, so the result can grow
  // as the square of the source. These bound it.
  static constexpr std::uint64_t bytes_for_any_module = std::uint64_t{16} << 20U;
  static constexpr std::uint64_t bytes_for_a_source_byte = 64;
  static constexpr std::uint64_t bytes_for_a_text = 128;
  static constexpr std::uint64_t bytes_for_a_use = 8;

  std::uint64_t allowance() const {
    return bytes_for_any_module + bytes_for_a_source_byte * tree_.source.text().size();
  }

  bool is_too_large() const { return bytes_ > allowance(); }

  reflection refusal(const symbol& last) const {
    reflection result;
    result.diagnostics.error(tree_.locate(last.source_offset),
                             concat("the reflection passes its limit of ", allowance(),
                                    " bytes here; choose one entry point, or split the module"));
    return result;
  }

  std::string counted(std::string words) {
    bytes_ += bytes_for_a_text + words.size();
    return words;
  }

  std::string text(name_id name) { return counted(is_too_large() ? "" : std::string(tree_[name])); }
  std::string text(type_id id) { return counted(is_too_large() ? "" : type_name(tree_, id)); }

  bool is_resource(const symbol& named) const {
    return tree_[named.attributes].binding.has_value();
  }

  static bool is_override(const symbol& named) {
    return named.kind == symbol_kind::override_ && named.name;
  }

  static void sort(std::vector<reflected::resource>& resources) {
    std::sort(resources.begin(), resources.end(), [](const auto& left, const auto& right) {
      return std::tie(left.group, left.binding, left.name) <
             std::tie(right.group, right.binding, right.name);
    });
  }

  reflected::structure structure_of(const symbol& named) {
    reflected::structure result{text(named.name), tree_[named.type].size, tree_[named.type].align};
    for (const member& field : tree_.types.members(named.type)) {
      const type& held = tree_[field.type];
      result.members.push_back(
          {text(field.name), text(field.type), field.offset, field.size, field.align});
      if (held.kind == type_kind::array || held.kind == type_kind::matrix) {
        result.members.back().stride = stride_of(tree_[held.element]);
      }
    }
    return result;
  }

  reflected::resource resource_of(const symbol& named) {
    using enum reflected::resource_kind;
    const type& held = tree_[named.type];
    const attributes& where = tree_[named.attributes];
    reflected::resource result{text(named.name), text(named.type), where.group.value_or(0),
                               where.binding.value_or(0)};
    if (named.space != address_space::handle) {
      result.kind = named.space == address_space::uniform ? uniform_buffer : storage_buffer;
      result.access = named.access;
      result.minimum_size = held.size;
    } else if (held.kind == type_kind::texture) {
      result.kind = texture;
      result.access = held.access;
      result.texture = held.texture;
      result.dimension = held.dimension;
      result.sample_type = held.scalar;
      result.format = held.format;
    } else {
      result.kind = held.kind == type_kind::sampler ? sampler : comparison_sampler;
    }
    return result;
  }

  reflected::override_constant override_of(const symbol& named, node_id initialiser) {
    const scalar_kind kind = tree_[named.type].scalar;
    reflected::override_constant result{text(named.name), tree_[named.attributes].id, kind,
                                        static_cast<bool>(initialiser)};
    if (const constant_id known = tree_[initialiser].value) {
      result.default_value =
          is_float(kind) ? tree_[known].real() : static_cast<double>(tree_[known].integer());
    }
    return result;
  }

  reflected::size size_of(extent size) {
    if (!size.override_symbol) {
      return {.value = size.value};
    }
    const name_id name = tree_[size.override_symbol].name;
    return name ? reflected::size{.override_name = text(name)} : reflected::size{};
  }

  void add_stage_variables(std::vector<reflected::stage_variable>& list, name_id name,
                           const symbol& owner) {
    if (tree_[owner.type].structure) {
      for (const member& field : tree_.types.members(owner.type)) {
        list.push_back({text(field.name), text(field.type), tree_[field.attributes]});
      }
    } else if (owner.type) {
      list.push_back({text(name), text(owner.type), tree_[owner.attributes]});
    }
  }

  reflected::entry_point entry_point_of(const symbol& named) {
    const signature& entry = tree_.signatures[named.signature];
    reflected::entry_point result{text(named.name), entry.stage};
    if (entry.stage == shader_stage::compute) {
      const auto& [x, y, z] = entry.workgroup_size;
      result.workgroup_size = {size_of(x), size_of(y), size_of(z)};
    }
    if (entry.subgroup_size != extent{}) {
      result.subgroup_size = size_of(entry.subgroup_size);
    }
    for (const symbol_id parameter : tree_.parameter_lists[entry.parameters]) {
      add_stage_variables(result.inputs, tree_[parameter].name, tree_[parameter]);
    }
    add_stage_variables(result.outputs, {}, named);
    return result;
  }

  void add_uses(reflected::entry_point& entry, const std::vector<std::uint32_t>& slots) {
    // WebGPU counts each workgroup variable in multiples of this.
    constexpr std::uint64_t granule = 16;
    std::uint64_t workgroup_memory = 0;
    bool is_known = true;
    bytes_ += bytes_for_a_use * slots.size();
    for (const std::uint32_t slot : slots) {
      const symbol& named = symbol_at(slot);
      if (is_resource(named)) {
        entry.resources.push_back(resource_of(named));
      } else if (is_override(named)) {
        entry.overrides.push_back(text(named.name));
      } else if (named.space == address_space::immediate) {
        entry.immediate_size = tree_[named.type].size;
      } else if (named.space == address_space::workgroup) {
        workgroup_memory += round_up(tree_[named.type].size, granule);
        is_known = is_known && !tree_[named.type].has_override_size;
      }
    }
    if (is_known) {
      entry.workgroup_memory = workgroup_memory;
    }
    sort(entry.resources);
  }

  const module& tree_;
  naming_adapter host_;
  std::uint64_t bytes_ = 0;
};

}  // namespace detail

HEDDLE_API reflection reflect(const module& tree) {
  return detail::reflector(tree).reflect();
}

}  // namespace heddle::ast
