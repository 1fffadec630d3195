// The WGSL spelling of a type, for messages and for the WGSL emitter.
#pragma once

#include <concepts>
#include <cstdint>
#include <limits>
#include <string>
#include <string_view>

#include <heddle/ast/module.hpp>
#include <heddle/core/small_stack.hpp>

namespace heddle::ast {

// Where WGSL takes an i32 or a u32, a number with no suffix becomes an i32.
constexpr bool needs_unsigned_suffix(std::uint32_t number) {
  return number > std::uint32_t{std::numeric_limits<std::int32_t>::max()};
}

namespace detail {

inline void append_numeric_name(std::string& out, const type& numeric) {
  if (numeric.kind == type_kind::scalar) {
    out += name_of(numeric.scalar);
    return;
  }
  if (numeric.kind == type_kind::vector) {
    out += "vec";
  } else {
    out += "mat";
    out += static_cast<char>('0' + numeric.columns);
    out += 'x';
  }
  out += static_cast<char>('0' + numeric.rows);
  out += '<';
  out += name_of(numeric.scalar);
  out += '>';
}

inline std::string texture_name(const type& texture) {
  const std::string_view shape = name_of(texture.dimension);
  switch (texture.texture) {
    case texture_kind::sampled:
      return concat("texture_", shape, '<', name_of(texture.scalar), '>');
    case texture_kind::multisampled:
      return concat("texture_multisampled_", shape, '<', name_of(texture.scalar), '>');
    case texture_kind::storage:
      return concat("texture_storage_", shape, '<', name_of(texture.format), ", ",
                    name_of(texture.access), '>');
    case texture_kind::external:
      return "texture_external";
    default:
      return concat("texture_", name_of(texture.texture), '_', shape);
  }
}

template <std::invocable<symbol_id> AppendSymbol>
void append_extent(std::string& out, const type& sized, AppendSymbol& append_symbol) {
  if (sized.count.override_symbol) {
    append_symbol(sized.count.override_symbol);
    return;
  }
  out += std::to_string(sized.count.value);
  if (needs_unsigned_suffix(sized.count.value)) {
    out += 'u';
  }
}

// A type that has no other type in its spelling.
template <std::invocable<symbol_id> AppendSymbol>
void append_leaf_name(std::string& out, const module& tree, type_id id,
                      AppendSymbol& append_symbol) {
  const type& leaf = tree[id];
  switch (leaf.kind) {
    case type_kind::none:
      out += "void";
      break;
    case type_kind::structure:
      append_symbol(tree.types.structure_of(id).symbol);
      break;
    case type_kind::atomic:
      out += concat("atomic<", name_of(leaf.scalar), '>');
      break;
    case type_kind::buffer:
      out += "buffer";
      if (leaf.count != extent{}) {
        out += '<';
        append_extent(out, leaf, append_symbol);
        out += '>';
      }
      break;
    case type_kind::sampler:
      out += "sampler";
      break;
    case type_kind::comparison_sampler:
      out += "sampler_comparison";
      break;
    case type_kind::texture:
      out += texture_name(leaf);
      break;
    case type_kind::native:
      out += tree[leaf.spelling];
      break;
    default:
      append_numeric_name(out, leaf);
  }
}

}  // namespace detail

// Whether the spelling of a type has that of its element inside it.
constexpr bool wraps_element(const type& outer) {
  return outer.kind == type_kind::array || outer.kind == type_kind::pointer;
}

// What stands before the element of such a type.
inline void append_opening(std::string& out, const type& outer) {
  out += outer.kind == type_kind::array ? "array<" : concat("ptr<", name_of(outer.space), ", ");
}

// What stands after it. `append_symbol(id)` appends to `out` a size that an override gives.
template <std::invocable<symbol_id> AppendSymbol>
void append_closing(std::string& out, const type& outer, AppendSymbol append_symbol) {
  if (outer.count != extent{}) {
    out += ", ";
    detail::append_extent(out, outer, append_symbol);
  } else if (outer.space == address_space::storage) {
    // Only a storage pointer may state its access mode.
    out += ", ";
    out += name_of(outer.access);
  }
  out += '>';
}

// `append_symbol(id)` appends to `out` the name of a struct, or a size that an override gives.
template <std::invocable<symbol_id> AppendSymbol>
void append_type_name(std::string& out, const module& tree, type_id id,
                      AppendSymbol append_symbol) {
  small_stack<type_id, 8> open;
  for (; wraps_element(tree[id]); id = tree[id].element) {
    open.push(id);
    append_opening(out, tree[id]);
  }
  detail::append_leaf_name(out, tree, id, append_symbol);
  while (!open.empty()) {
    append_closing(out, tree[open.pop()], append_symbol);
  }
}

// How a message shows a symbol that is part of a type.
inline std::string_view spelled_name(const module& tree, symbol_id named) {
  return tree[named].name ? tree[tree[named].name] : "[override-expression]";
}

inline void append_type_name(std::string& out, const module& tree, type_id id) {
  append_type_name(out, tree, id, [&](symbol_id named) { out += spelled_name(tree, named); });
}

inline std::string type_name(const module& tree, type_id id) {
  std::string text;
  append_type_name(text, tree, id);
  return text;
}

}  // namespace heddle::ast
