// A host's program as plain data. Only the code that fills it in is a template.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <heddle/core/handle.hpp>
#include <heddle/core/pool.hpp>
#include <heddle/host/types.hpp>

namespace heddle::ast::detail::importing {

using source_node_id = handle<struct source_node_tag>;
using source_type_id = handle<struct source_type_tag>;
using source_symbol_id = handle<struct source_symbol_tag>;
using operation_id = handle<struct operation_tag>;

constexpr bool is_handle(type_family family) {
  return family == type_family::sampler || family == type_family::comparison_sampler ||
         family == type_family::texture || family == type_family::combined_texture;
}

// Types are the one thing that the import recurses on.
inline constexpr std::uint32_t max_type_depth = 63;

struct source_member : member_facts {
  source_type_id type{};
};

// A type with an unsupported part is itself unsupported.
struct source_type : type_facts {
  source_type_id element{};
  std::vector<source_member> members{};
  std::uint32_t depth = 0;
};

struct source_symbol {
  std::string name{};
  storage where{};
  source_type_id type{};
  symbol_facts<source_symbol_id> facts{};
  source_location location{};
  passing mode{};  // Of a parameter.

  // Of a function with a body.
  source_node_id definition{};
  std::vector<source_symbol_id> parameters{};
  entry_point_facts entry{};
};

// What is evaluated of an operand before the next one; see operand_order.hpp.
enum class early_work : std::uint8_t { none, value, subscripts, subscripts_and_value };

// Nodes are numbered parents first, so a subtree is the nodes from its root up to `end`.
struct source_node {
  category kind{};
  passing passed{};  // Of an argument.
  early_work early{};
  bool is_postfix = false;
  bool is_default = false;
  bool is_endless = false;  // A loop that nothing leaves.
  bool has_effect = false;  // Somewhere in the subtree.
  source_type_id type{};
  source_symbol_id symbol{};
  operation_id operation{};
  slice<double> scalars{};  // Of a literal.
  source_node_id parent{};
  std::uint32_t slot = 0;
  source_node_id end{};
  slice<source_node_id> children{};
  source_location location{};
};

// It has the Tree tier.
struct source_program {
  using node = source_node_id;

  arena<source_node_id, source_node> nodes;
  arena<source_type_id, source_type> types;
  arena<source_symbol_id, source_symbol> symbols;
  arena<operation_id, heddle::operation> operations;
  pool<source_node_id> child_lists;
  pool<double> scalars;
  std::vector<source_symbol_id> functions;  // Callees first.
  heddle::language language;
  bool beyond_wgsl = false;  // This and the next are those of import_options.
  std::uint32_t sampler_offset = 0;

  const source_node& operator[](source_node_id id) const { return nodes[id]; }
  const source_type& operator[](source_type_id id) const { return types[id]; }
  const source_symbol& operator[](source_symbol_id id) const { return symbols[id]; }

  static node root() { return node(1); }
  std::size_t child_count(node id) const { return nodes[id].children.count; }
  node child(node id, std::size_t slot) const { return child_lists[nodes[id].children][slot]; }

  std::span<const source_node> subtree(node id) const {
    return {&nodes[id], nodes[id].end.index() - id.index()};
  }

  // Null if the node's operation is of another kind.
  template <class Operation>
  const Operation* operation_as(node id) const {
    return boost::variant2::get_if<Operation>(&operations[nodes[id].operation]);
  }
};

// An array whose elements are separate buffers.
inline bool is_buffer_array(const source_type& whole) {
  return whole.family == type_family::array && whole.space != address_space::none;
}

// An array of textures, samplers or buffers that is sized at run time.
inline bool is_descriptor_array(const source_program& program, source_type_id id) {
  const source_type& whole = program[id];
  return whole.family == type_family::array && whole.count == 0 &&
         (is_handle(program[whole.element].family) || is_buffer_array(whole));
}

}  // namespace heddle::ast::detail::importing
