// Which types may stand where: inside other types, and in each address space.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

#include <heddle/wgsl/detail/reader/context.hpp>

namespace heddle::wgsl::detail::parsing {

constexpr bool is_plain(const ast::type& type) {
  return type.kind >= ast::type_kind::scalar && type.kind <= ast::type_kind::atomic;
}

constexpr bool has_constant_size(const ast::type& type) {
  return !type.has_runtime_size && !type.has_override_size;
}

// What a `let` or a parameter can hold.
constexpr bool can_be_passed(const ast::type& type) {
  return type.constructible || type.kind == ast::type_kind::pointer || type.is_handle();
}

constexpr bool is_concrete_integer(ast::type_id type) {
  return type == ast::i32_type || type == ast::u32_type;
}

// The largest element count anywhere in the type: 0 if it has no array, and otherwise at least 1.
inline std::uint32_t longest_array(const context& in, ast::type_id id) {
  std::uint32_t longest = 0;
  for (; in.tree[id].kind == ast::type_kind::array; id = in.tree[id].element) {
    longest = std::max({longest, in.tree[id].count.value, 1U});
  }
  return std::max(longest, in.longest_arrays.get(in.tree[id].structure));
}

inline bool check_array_length(context& in, ast::type_id id, std::uint32_t offset) {
  return in.tree[id].is_numeric() || longest_array(in, id) <= in.bounds.array_elements ||
         in.fail(offset, "an array outside a storage buffer cannot have more than ",
                 in.bounds.array_elements, " elements");
}

// For a new array or struct.
inline bool check_composite(context& in, ast::type_id id, std::uint32_t offset) {
  if (in.tree[id].depth > std::min(in.bounds.type_depth, 0xFFF0U)) {
    return in.fail(offset, "this type is nested more than ", in.bounds.type_depth, " levels deep");
  }
  return in.tree[id].size != ast::type::too_large ||
         in.fail(offset, "this type is too large: its size must be less than 4 GiB");
}

constexpr access_mode default_access(address_space space) {
  return space <= address_space::workgroup ? access_mode::read_write : access_mode::read;
}

// Why the address space cannot hold the type, or nothing if it can. A buffer view can give a
// pointer a run-time size that no variable there could have.
constexpr std::string_view storage_obstacle(const ast::type& type, address_space space,
                                            access_mode access, bool is_pointee) {
  using enum address_space;
  const bool is_local = space == function || space == private_;
  const bool is_buffer = type.kind == ast::type_kind::buffer;
  if (type.is_handle()) {
    return "a texture or a sampler is declared at module scope, with no address space";
  }
  if (!is_plain(type) && !is_buffer) {
    return "a pointer cannot be stored";
  }
  if (is_buffer && (is_local || space == immediate)) {
    return "a buffer must be in 'storage', 'uniform' or 'workgroup'";
  }
  if (type.has_atomic && space != workgroup &&
      (space != storage || access != access_mode::read_write)) {
    return "an atomic must be in 'workgroup', or in 'storage' with 'read_write' access";
  }
  if (type.has_override_size && space != workgroup) {
    return "only 'workgroup' can hold a type whose size is an override";
  }
  const bool may_be_view = is_pointee && (space == uniform || space == workgroup);
  if (type.has_runtime_size && space != storage && !may_be_view) {
    return "only 'storage' can hold a type that is sized at run time";
  }
  if (!type.host_shareable && !is_local && space != workgroup) {
    return "bool is not host-shareable";
  }
  return {};
}

inline bool check_storable(context& in, const ast::type_description& view, bool is_pointer,
                           std::uint32_t offset) {
  std::string_view obstacle =
      storage_obstacle(in.tree[view.element], view.space, view.access, is_pointer);
  if (view.space == address_space::immediate && longest_array(in, view.element) != 0) {
    obstacle = "immediate data cannot contain an array";
  }
  return obstacle.empty() || in.fail(offset, "the type ", view.element, " cannot be in the '",
                                     view.space, "' address space: ", obstacle);
}

}  // namespace heddle::wgsl::detail::parsing
