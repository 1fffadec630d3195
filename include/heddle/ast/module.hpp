// The reference AST: one shader, resolved and typed, in a few flat tables.
#pragma once

#include <algorithm>
#include <bitset>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>

#include <heddle/ast/constants.hpp>
#include <heddle/ast/names.hpp>
#include <heddle/ast/node.hpp>
#include <heddle/ast/symbol.hpp>
#include <heddle/ast/types.hpp>
#include <heddle/core/source_map.hpp>
#include <heddle/core/sweep_index.hpp>
#include <heddle/host/collectives.hpp>

namespace heddle::ast {

enum class extension : std::uint8_t {
  f16,
  clip_distances,
  dual_source_blending,
  subgroups,
  primitive_index,
  subgroup_size_control,
  // WGSL lacks the rest. An import can enable them, and only MSL can then be printed.
  stage_values,          // The built-in values that are not `is_in_wgsl`.
  fragment_queries,      // isHelperInvocation and samplePosition.
  early_fragment_tests,  // Depth and stencil are tested before a fragment shader runs.
  vertex_stores,         // A vertex shader may write to buffers and textures.
  more_sampling,         // Of integers, depth comparisons at any level, and textureQueryLevel.
  texture_atomics,
  unformatted_textures,  // A storage texture whose format is `none`.
  descriptor_arrays,     // A storage buffer may hold textures or samplers, 8 bytes each.
  memory_fences,
  coherent_memory,   // Other workgroups see each write that a fence orders.
  precise_math,      // No floating-point operation is fused or reordered.
  sized_integers,    // Of 8, 16 and 64 bits.
  buffer_addresses,  // bufferAt.
};

constexpr auto names_of(extension /*tag*/) {
  return spellings({"f16", "clip_distances", "dual_source_blending", "subgroups", "primitive_index",
                    "subgroup_size_control", "stage_values", "fragment_queries",
                    "early_fragment_tests", "vertex_stores", "more_sampling", "texture_atomics",
                    "unformatted_textures", "descriptor_arrays", "memory_fences", "coherent_memory",
                    "precise_math", "sized_integers", "buffer_addresses"});
}

constexpr bool is_in_wgsl(extension which) {
  return which < extension::stage_values;
}

// For a function that is not `is_in_wgsl`.
constexpr extension extension_of(builtin_function function) {
  switch (family_of(function)) {
    case builtin_family::buffer:
      return extension::buffer_addresses;
    case builtin_family::texture_derivative:
    case builtin_family::texture_read:
      return extension::more_sampling;
    case builtin_family::texture_write:
      return extension::texture_atomics;
    case builtin_family::fragment_query:
      return extension::fragment_queries;
    default:
      return extension::memory_fences;
  }
}

using heddle::diagnostic_filters;

// How the target language writes an operation: `$0.sample($1, $2)`, with `$n` for operand `n`.
struct native_operation {
  name_id pattern{};
  intrinsic_effect effect{};
};

constexpr phase phase_of(symbol_kind kind) {
  if (kind == symbol_kind::constant) {
    return phase::constant;
  }
  return kind == symbol_kind::override_ ? phase::override_ : phase::runtime;
}

// Adding to a table invalidates references and spans into it, never handles.
struct module {
  node_id root{};
  arena<node_id, node> nodes;
  pool<node_id> child_lists;
  name_table names;
  type_table types;
  constant_table constants;
  arena<symbol_id, symbol> symbols;
  arena<signature_id, signature> signatures;
  pool<symbol_id> parameter_lists;
  arena<attributes_id, heddle::attributes> attributes;
  arena<filters_id, diagnostic_filters> filters;
  arena<native_id, native_operation> natives;
  std::bitset<enum_names<extension>.size()> extensions;
  // Views the source text, which must outlive the module for messages to have locations.
  source_map source;
  // Every node is in the tree, so a policy that needs no order can scan `nodes`. The reader sets
  // this, and whatever detaches a node clears it.
  bool is_compact = false;
  // Traversals update this, so even those that only read must not share a module between threads.
  sweep_index<node_id> sweeps;

  node& operator[](node_id id) { return nodes[id]; }
  const node& operator[](node_id id) const { return nodes[id]; }
  symbol& operator[](symbol_id id) { return symbols[id]; }
  const symbol& operator[](symbol_id id) const { return symbols[id]; }
  const type& operator[](type_id id) const { return types[id]; }
  const constant& operator[](constant_id id) const { return constants[id]; }
  const heddle::attributes& operator[](attributes_id id) const { return attributes[id]; }
  std::string_view operator[](name_id id) const { return names[id]; }

  // `children` must not be a span into this module.
  HEDDLE_INLINE node_id add(node fresh, std::span<const node_id> children) {
    fresh.children = child_lists.add(children);
    return nodes.add(fresh);
  }

  HEDDLE_INLINE node_id add(const node& fresh, std::initializer_list<node_id> children = {}) {
    return add(fresh, std::span(children.begin(), children.size()));
  }

  // Gives a node other contents under the same handle.
  void overwrite(node_id id, node contents) {
    const bool keeps_children =
        contents.children.count == nodes[id].children.count &&
        (contents.children.count == 0 || contents.children.first == nodes[id].children.first);
    if (!keeps_children) {
      sweeps.touch(id);
    } else if (contents.kind() != nodes[id].kind()) {
      sweeps.change_kind(id, contents.kind());
    }
    is_compact = is_compact && keeps_children;
    std::construct_at(&nodes[id], contents);
  }

  void set_payload(node_id id, payload kind) { overwrite(id, nodes[id].with(kind)); }

  void put(node_id id, std::size_t slot, node_id child) {
    sweeps.touch(id, slot);
    is_compact = is_compact && !this->child(id, slot);
    child_lists[nodes[id].children][slot] = child;
  }

  // `items` must not be a span into this module.
  void splice(node_id id, std::size_t first, std::size_t count, std::span<const node_id> items) {
    sweeps.touch(id);
    is_compact = false;
    child_lists.splice(nodes[id].children, first, count, items);
  }

  void append(node_id id, node_id child) {
    sweeps.touch(id);
    child_lists.append(nodes[id].children, child);
  }

  // Counts as an edit, so code that only reads should have a const module. The span must not be
  // written to after the next traversal.
  std::span<node_id> children(node_id id) {
    sweeps.touch(id);
    return child_lists[nodes[id].children];
  }

  std::span<const node_id> children(node_id id) const { return child_lists[nodes[id].children]; }
  node_id child(node_id id, std::size_t slot) const { return children(id)[slot]; }

  // Calls `function(id)` on each node of a kind that has been made so far, even a detached one.
  template <node_payload Kind, std::invocable<node_id> Function>
  void for_each_stored(Function function) const {
    const auto is_wanted = [](const node& item) { return item.is<Kind>(); };
    const std::size_t count = nodes.size();
    for (std::size_t done = 0; done != count;) {
      const node* const first = nodes.begin();
      done = static_cast<std::size_t>(std::find_if(first + done, first + count, is_wanted) - first);
      if (done != count) {
        function(node_id(++done));
      }
    }
  }

  const type& type_of(node_id id) const { return types[nodes[id].type]; }

  // A node that names a symbol, which is not yet in the module.
  node reference_node(symbol_id id, std::uint32_t source_offset = no_offset) const {
    const symbol& named = symbols[id];
    return {.payload = reference{id},
            .type = named.type,
            .value = named.value,
            .source_offset = source_offset,
            .space = named.space,
            .access = named.access,
            .phase = phase_of(named.kind)};
  }

  const signature& signature_of(symbol_id function) const {
    return signatures[symbols[function].signature];
  }

  std::span<const symbol_id> parameters(symbol_id function) const {
    return parameter_lists[signature_of(function).parameters];
  }

  // Then memory is better freed after each phase than kept for the next shader.
  bool is_large() const { return nodes.size() > std::size_t{1} << 18U; }

  bool enables(extension which) const { return extensions[static_cast<std::size_t>(which)]; }
  void enable(extension which) { extensions[static_cast<std::size_t>(which)] = true; }

  source_location locate(std::uint32_t source_offset) const { return source.locate(source_offset); }

  // Empties the module and keeps its memory.
  void clear() {
    root = {};
    nodes.clear();
    child_lists.clear();
    names.clear();
    types.clear();
    constants.clear();
    symbols.clear();
    signatures.clear();
    parameter_lists.clear();
    attributes.clear();
    filters.clear();
    natives.clear();
    extensions.reset();
    source = {};
    is_compact = false;
    sweeps.clear();
  }
};

}  // namespace heddle::ast
