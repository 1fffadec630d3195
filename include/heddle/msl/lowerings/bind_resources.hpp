// Makes each entry point declare the module variables that it uses, gives them their slots, and
// describes it in the result.
//
//   @group(1) @binding(4) var<storage> data: Data;      kernel void main(
//   var<workgroup> total: u32;                     =>       const device Data& data [[buffer(0)]])
//   {
//   @compute @workgroup_size(1) fn main() { ... }         threadgroup uint total; ... }
//
// Needs threaded_globals and metal_interface, and establishes bound_resources. It walks nothing.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>

#include <heddle/msl/detail/slot_allocator.hpp>
#include <heddle/msl/lowerings/lower_stage_interface.hpp>
#include <heddle/msl/lowerings/thread_globals.hpp>

namespace heddle::msl {

namespace detail {

// 0 if it depends on an override.
constexpr std::uint32_t invocation_count(const ast::signature& entry) {
  const auto& [x, y, z] = entry.workgroup_size;
  const std::uint32_t area = ast::detail::saturate_size(std::uint64_t{x.value} * y.value);
  return ast::detail::saturate_size(std::uint64_t{area} * z.value);
}

constexpr table table_for(const ast::type& held) {
  if (!held.is_handle()) {
    return table::buffer;
  }
  return held.kind == type_kind::texture ? table::texture : table::sampler;
}

template <class Value>
Value take_spare(std::vector<Value>& spares) {
  if (spares.empty()) {
    return {};
  }
  Value last = std::move(spares.back());
  spares.pop_back();
  return last;
}

class resource_binder {
 public:
  resource_binder(target& host, node_id function, diagnostics& messages)
      : host_(host),
        tree_(host.tree()),
        function_(function),
        symbol_(host.symbol_of(function)),
        slots_(host, messages),
        messages_(messages) {}

  entry_point bind() {
    describe_stage();
    find_variables();
    // Slots that the options ask for are claimed before any is chosen.
    for (use& used : uses_) {
      used.slot = requested_slot(used.variable);
      if (used.slot) {
        slots_.claim(table_of(used.variable), *used.slot, used.variable);
      }
    }
    for (const use& used : uses_) {
      const bool is_shared = tree_[used.variable].space == address_space::workgroup;
      const name_id attribute = is_shared ? allocate(used.variable) : bind(used);
      host_.variable_lists.append(host_.entry_variables[symbol_], {used.variable, attribute});
      if (messages_.has_errors()) {
        break;
      }
    }
    return std::move(entry_);
  }

 private:
  struct use {
    symbol_id variable{};
    std::optional<std::uint32_t> slot{};
  };

  void describe_stage() {
    const ast::signature& signature = host_.signature_of(function_);
    entry_.name = host_.name(symbol_);
    entry_.stage = signature.stage;
    if (signature.stage != shader_stage::compute) {
      const bool tests_early = signature.stage == shader_stage::fragment &&
                               tree_.enables(ast::extension::early_fragment_tests);
      host_.decorations[symbol_] = tree_.names.intern(
          tests_early ? "[[early_fragment_tests]]\nfragment" : name_of(signature.stage));
      return;
    }
    std::ranges::transform(signature.workgroup_size, entry_.threadgroup_size.begin(),
                           &ast::extent::value);
    entry_.subgroup_size = signature.subgroup_size.value;
    entry_.subgroup_size_name = host_.name(signature.subgroup_size.override_symbol);
    std::ranges::transform(signature.workgroup_size, entry_.threadgroup_size_names.begin(),
                           [&](ast::extent size) { return host_.name(size.override_symbol); });
    const std::uint32_t count = invocation_count(signature);
    host_.decorations[symbol_] =
        count == 0 ? host_.intern("kernel")
                   : host_.intern("[[max_total_threads_per_threadgroup(", count, ")]]\nkernel");
  }

  void find_variables() {
    for (const size_use& sized : host_.sizes_used_by(symbol_)) {
      uses_.push({sized.buffer});
    }
    for (const entry_variable listed : host_.variables_of(symbol_)) {
      uses_.push({listed.variable});
    }
    host_.entry_variables[symbol_] = {};
    entry_.resources = take_spare(host_.spare_resources);
    entry_.resources.reserve(uses_.size());
    // What has a binding comes first, then the sizes, then the rest.
    std::ranges::sort(uses_, {}, [&](const use& used) {
      const attributes& said = tree_[tree_[used.variable].attributes];
      return std::tuple(!said.binding, used.variable != host_.sizes_buffer, said.group,
                        said.binding, used.variable);
    });
    uses_.truncate(uses_.size() - std::ranges::unique(uses_, {}, &use::variable).size());
  }

  table table_of(symbol_id variable) const { return table_for(tree_[tree_[variable].type]); }

  std::optional<std::uint32_t> requested_slot(symbol_id variable) const {
    const options& settings = host_.settings();
    if (variable == host_.sizes_buffer) {
      return settings.sizes_slot;
    }
    if (tree_[variable].space == address_space::immediate) {
      return settings.immediates_slot;
    }
    if (variable == host_.depth_range) {
      return settings.depth_range_slot;
    }
    if (const std::optional<std::uint32_t> index = vertex_buffer_index(variable)) {
      return settings.vertex_buffers[*index].slot;
    }
    const attributes& said = tree_[tree_[variable].attributes];
    for (const binding_slot& mapped : settings.bindings) {
      if (said.group == mapped.group && said.binding == mapped.binding) {
        return mapped.slot;
      }
    }
    return std::nullopt;
  }

  std::optional<std::uint32_t> vertex_buffer_index(symbol_id variable) const {
    const auto found = std::ranges::find(host_.vertex_buffers, variable);
    if (found == host_.vertex_buffers.end()) {
      return std::nullopt;
    }
    return static_cast<std::uint32_t>(found - host_.vertex_buffers.begin());
  }

  // Null for a resource and for a vertex buffer.
  std::optional<std::uint32_t>* reported_slot(symbol_id variable) {
    if (variable == host_.sizes_buffer) {
      return &entry_.sizes_slot;
    }
    if (variable == host_.depth_range) {
      return &entry_.depth_range_slot;
    }
    return tree_[variable].space == address_space::immediate ? &entry_.immediates_slot : nullptr;
  }

  name_id bind(const use& used) {
    std::optional<std::uint32_t>* const reported = reported_slot(used.variable);
    const std::optional<std::uint32_t> vertex_index = vertex_buffer_index(used.variable);
    const table which = table_of(used.variable);
    const auto end = reported != nullptr || vertex_index ? slot_allocator::from::highest
                                                         : slot_allocator::from::lowest;
    const std::uint32_t slot =
        used.slot ? *used.slot : slots_.claim_free(which, end, used.variable);
    if (reported != nullptr) {
      *reported = slot;
    } else if (vertex_index) {
      entry_.vertex_buffers.push_back(
          {*vertex_index, slot, host_.size_indices.get(used.variable).value_or(0)});
    } else {
      entry_.resources.push_back(describe(used.variable, slot));
    }
    return host_.intern("[[", name_of(which), '(', slot, ")]]");
  }

  resource describe(symbol_id variable, std::uint32_t slot) const {
    const attributes& said = tree_[tree_[variable].attributes];
    resource bound{.name = take_spare(host_.spare_names),
                   .group = said.group.value_or(0),
                   .binding = said.binding.value_or(0),
                   .table = table_of(variable),
                   .slot = slot,
                   .minimum_size = tree_[tree_[variable].type].size};
    bound.name = host_.name(variable);
    for (const size_use& sized : host_.sizes_used_by(symbol_)) {
      if (sized.buffer == variable) {
        bound.size_index = host_.size_indices.get(variable);
        bound.minimum_size = std::max(bound.minimum_size, sized.least_size);
      }
    }
    return bound;
  }

  // Returns null for a workgroup variable that the kernel can declare itself.
  name_id allocate(symbol_id variable) {
    const ast::type& held = tree_[tree_[variable].type];
    const type_layout layout = host_.layout_of(tree_[variable].type);
    const symbol_id length = held.count.override_symbol;
    // Before Metal 3 a matrix has no constructor for threadgroup memory.
    if (!length && !(layout.has_matrix && host_.settings().metal_version < version{3, 0})) {
      entry_.threadgroup_memory =
          ast::detail::saturate_size(entry_.threadgroup_memory + ast::round_up(layout.size, 16));
      return {};
    }
    const auto slot = static_cast<std::uint32_t>(entry_.threadgroup_arrays.size());
    if (slot == slot_count(table::buffer)) {
      messages_.error(tree_.locate(tree_[variable].source_offset),
                      concat("Metal can allocate only ", slot, " workgroup variables at dispatch"));
    }
    entry_.threadgroup_arrays.push_back(
        {.name = std::string(host_.name(variable)),
         .slot = slot,
         .element_size = held.kind == type_kind::buffer ? 1 : layout.size,
         .length = length ? 0U : 1U,
         .length_override =
             std::string(host_.is_size_expression.get(length) ? "" : host_.name(length)),
         .length_name = std::string(host_.name(length))});
    return host_.intern("[[threadgroup(", slot, ")]]");
  }

  target& host_;
  ast::module& tree_;
  node_id function_;
  symbol_id symbol_;
  slot_allocator slots_;
  diagnostics& messages_;
  small_stack<use, 32> uses_{scratch_of(host_)};
  entry_point entry_;
};

}  // namespace detail

struct bind_resources : detail::lowering {
  static constexpr std::string_view name = "bind-resources";
  static constexpr auto needs = properties<threaded_globals, metal_interface, laid_out>;
  static constexpr auto establishes = properties<bound_resources>;

  static void run(target& host, diagnostics& messages) {
    detail::for_each_entry_point(host, [&](node_id function) {
      host.entry_points.push_back(host.symbol_of(function));
      host.output().entry_points.push_back(
          detail::resource_binder(host, function, messages).bind());
    });
  }
};

}  // namespace heddle::msl
