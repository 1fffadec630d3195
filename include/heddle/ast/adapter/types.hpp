// The reference AST's types, symbols and operations, in the words of host/types.hpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include <heddle/ast/module.hpp>
#include <heddle/host/types.hpp>
#include <heddle/numeric/scalars.hpp>

namespace heddle::ast::detail {

constexpr type_family family_of(type_kind kind) {
  switch (kind) {
    case type_kind::none:
      return type_family::void_;
    case type_kind::scalar:
    case type_kind::vector:
    case type_kind::matrix:
      return type_family::numeric;
    case type_kind::array:
      return type_family::array;
    case type_kind::structure:
      return type_family::structure;
    case type_kind::pointer:
      return type_family::pointer;
    case type_kind::sampler:
      return type_family::sampler;
    case type_kind::comparison_sampler:
      return type_family::comparison_sampler;
    case type_kind::texture:
      return type_family::texture;
    case type_kind::atomic:
      return type_family::atomic;
    default:
      return type_family::unsupported;
  }
}

inline type_facts facts_of(const module& tree, type_id id) {
  const type& own = tree[id];
  if (own.is_numeric()) [[likely]] {
    return {type_family::numeric, own.scalar, own.rows, own.columns};
  }
  if (own.kind == type_kind::structure) {
    const structure& record = tree.types.structure_of(id);
    return {.family = type_family::structure,
            .count = record.members.count,
            .name = std::string(tree[tree[record.symbol].name])};
  }
  return {.family = family_of(own.kind),
          .scalar = own.kind == type_kind::array ? scalar_kind::none : own.scalar,
          .count = own.count.value,
          .space = own.space,
          .access = own.access,
          .texture = own.texture,
          .dimension = own.dimension,
          .format = own.format,
          .is_unbounded = own.is_unbounded};
}

inline operations::swizzle components_of(swizzle packed) {
  operations::swizzle result{packed.count};
  for (std::size_t index = 0; index < packed.count; ++index) {
    result.components[index] = static_cast<std::uint8_t>(packed.component(index));
  }
  return result;
}

inline operation operation_of(const node& item) {
  switch (item.kind()) {
    case kind_of<member_access>:
      return operations::member{item.as<member_access>().member};
    case kind_of<swizzle>:
      return components_of(item.as<swizzle>());
    case kind_of<unary>:
      return item.as<unary>().operation;
    case kind_of<binary>:
      return item.as<binary>().operation;
    case kind_of<compound_assignment>:
      return item.as<compound_assignment>().operation;
    case kind_of<increment>:
      return item.as<increment>().operation;
    case kind_of<intrinsic>:
      return item.as<intrinsic>().function;
    default:
      return operations::unsupported{};
  }
}

// A null `value` is zero. Returns false if some scalar is not exactly a double.
inline bool append_scalars(const module& tree, type_id whole, constant_id value,
                           scalar_buffer& scalars) {
  if (tree[whole].kind == type_kind::scalar) {
    scalars.push(numeric::scalar_value(tree[value].bits, tree[whole].scalar));
    return numeric::is_exactly_a_double(tree[value].bits, tree[whole].scalar);
  }
  const std::span<const constant_id> parts = tree.constants.stored_parts(value);
  for (std::uint32_t index = 0; index < tree.types.part_count(whole); ++index) {
    const constant_id part = parts.empty() ? constant_id{} : parts[parts.size() == 1 ? 0 : index];
    if (!append_scalars(tree, tree.types.part_type(whole, index), part, scalars)) {
      return false;
    }
  }
  return true;
}

// A few lines can make a constant of any size, so a large one is not spelled out.
inline bool append_scalars(const module& tree, const node& item, scalar_buffer& scalars) {
  constexpr std::uint32_t most_bytes = 4096;
  return item.value && tree[item.type].size <= most_bytes &&
         append_scalars(tree, item.type, item.value, scalars);
}

}  // namespace heddle::ast::detail
