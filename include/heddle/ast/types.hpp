// Interned types: equal types have equal handles. The table also lays them out.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <boost/container_hash/hash.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include <heddle/ast/type.hpp>

namespace heddle::ast {

// Scalars, vectors and matrices have the same handles in every module, so they need no look-up.
constexpr type_id numeric_type(scalar_kind scalar, std::size_t rows = 1, std::size_t columns = 1) {
  const std::size_t shape = columns == 1 ? rows - 1 : 3 * (columns - 1) + rows - 1;
  return type_id(1 + 13 * (static_cast<std::size_t>(scalar) - 1) + shape);
}

inline constexpr type_id bool_type = numeric_type(scalar_kind::boolean);
inline constexpr type_id abstract_int_type = numeric_type(scalar_kind::abstract_int);
inline constexpr type_id abstract_float_type = numeric_type(scalar_kind::abstract_float);
inline constexpr type_id i32_type = numeric_type(scalar_kind::i32);
inline constexpr type_id u32_type = numeric_type(scalar_kind::u32);
inline constexpr type_id f32_type = numeric_type(scalar_kind::f32);
inline constexpr type_id f16_type = numeric_type(scalar_kind::f16);
inline constexpr type_id u64_type = numeric_type(scalar_kind::u64);

namespace detail {

constexpr type describe_numeric(scalar_kind scalar, std::uint8_t rows, std::uint8_t columns) {
  const std::uint32_t scalar_size = is_abstract(scalar) ? 4 : width_of(scalar) / 8;
  type result;
  result.depth = (rows > 1 ? 1 : 0) + (columns > 1 ? 1 : 0);
  result.kind = static_cast<type_kind>(1 + result.depth);
  result.scalar = scalar;
  result.rows = rows;
  result.columns = columns;
  result.element = rows == 1 ? type_id{} : numeric_type(scalar, columns == 1 ? 1 : rows);
  result.align = scalar_size * (rows == 3 ? 4 : rows);
  result.size = columns == 1 ? scalar_size * rows : result.align * columns;
  result.constructible = true;
  result.host_shareable = scalar >= scalar_kind::i32;
  result.has_f16 = scalar == scalar_kind::f16;
  return result;
}

inline constexpr auto numeric_types = [] {
  std::array<type, numeric_type(scalar_kind::u64, 4, 4).index() + 1> all{};
  for (std::size_t scalar = 1; scalar < enum_names<scalar_kind>.size(); ++scalar) {
    for (std::uint8_t columns = 1; columns <= 4; ++columns) {
      for (std::uint8_t rows = columns == 1 ? 1 : 2; rows <= 4; ++rows) {
        const auto kind = static_cast<scalar_kind>(scalar);
        all[numeric_type(kind, rows, columns).index()] = describe_numeric(kind, rows, columns);
      }
    }
  }
  return all;
}();

struct hash_description {
  std::size_t operator()(const type_description& key) const {
    const std::array<std::uint32_t, 3> words{
        key.element.index() + (key.spelling.index() << 8U),
        key.count.value + (key.count.override_symbol.index() << 8U),
        static_cast<std::uint32_t>(key.kind) + (static_cast<std::uint32_t>(key.space) << 4U) +
            (static_cast<std::uint32_t>(key.dimension) << 8U) +
            (static_cast<std::uint32_t>(key.format) << 12U)};
    return boost::hash_range(words.begin(), words.end());
  }
};

constexpr std::uint32_t saturate_size(std::uint64_t size) {
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(size, type::too_large));
}

}  // namespace detail

// Making a type invalidates references to types and members, never handles.
class type_table {
 public:
  type_table() : types_(detail::numeric_types.begin(), detail::numeric_types.end()) {}

  const type& operator[](type_id id) const { return types_[id.index()]; }

  // One more than the largest handle. A type comes after the types that it is made of.
  std::size_t size() const { return types_.size(); }

  type_id array(type_id element, extent count = {}) {
    return intern({.kind = type_kind::array,
                   .scalar = (*this)[element].scalar,
                   .element = element,
                   .count = count});
  }

  // An array at an address. It has no length, not even at run time.
  type_id unbounded_array(type_id element) {
    return intern({.kind = type_kind::array,
                   .scalar = (*this)[element].scalar,
                   .is_unbounded = true,
                   .element = element});
  }

  type_id pointer(address_space space, type_id pointee, access_mode access) {
    return intern(
        {.kind = type_kind::pointer, .space = space, .access = access, .element = pointee});
  }

  type_id atomic(scalar_kind scalar) {
    return intern({.kind = type_kind::atomic, .scalar = scalar, .element = numeric_type(scalar)});
  }

  // A type that the target language spells `spelling`, and that is laid out as `like` is.
  type_id native(name_id spelling, type_id like = {}) {
    return intern({.kind = type_kind::native, .element = like, .spelling = spelling});
  }

  // For any kind but scalars, vectors, matrices and structs.
  type_id intern(const type_description& description) {
    const auto [entry, is_new] = ids_.try_emplace(description, type_id(types_.size()));
    if (is_new) {
      types_.push_back(complete(description));
    }
    return entry->second;
  }

  // Each struct is a type of its own. This gives each member its alignment, size and offset.
  type_id add_structure(symbol_id symbol, std::span<const member> members,
                        bool predeclared = false) {
    const slice<member> kept = members_.add(members);
    type result;
    result.kind = type_kind::structure;
    result.structure = structures_.add({symbol, kept, predeclared});
    result.constructible = true;
    result.host_shareable = true;
    std::uint64_t end = 0;
    for (member& field : members_[kept]) {
      const type& part = (*this)[field.type];
      field.align = field.align == 0 ? part.align : field.align;
      field.size = field.size == 0 ? part.size : field.size;
      field.offset = detail::saturate_size(round_up(end, field.align));
      end = std::uint64_t{field.offset} + field.size;
      result.align = std::max(result.align, field.align);
      // Only the results of frexp and modf have abstract members.
      result.scalar = part.is_abstract() ? scalar_kind::abstract_float : result.scalar;
      inherit(result, part);
    }
    result.size = detail::saturate_size(round_up(end, result.align));
    types_.push_back(result);
    return type_id(types_.size() - 1);
  }

  const structure& structure_of(type_id id) const { return structures_[(*this)[id].structure]; }
  std::span<const member> members(type_id id) const { return members_[structure_of(id).members]; }
  std::span<member> members(type_id id) { return members_[structure_of(id).members]; }

  // How many components, columns, elements or members a value of this type has.
  std::uint32_t part_count(type_id id) const {
    const type& whole = (*this)[id];
    switch (whole.kind) {
      case type_kind::vector:
        return whole.rows;
      case type_kind::matrix:
        return whole.columns;
      case type_kind::array:
        return whole.count.value;
      default:
        return structure_of(id).members.count;
    }
  }

  type_id part_type(type_id id, std::size_t index) const {
    return (*this)[id].structure ? members(id)[index].type : (*this)[id].element;
  }

  void clear() {
    types_.resize(detail::numeric_types.size());
    ids_.clear();
    structures_.clear();
    members_.clear();
  }

 private:
  static void inherit(type& whole, const type& part) {
    whole.depth = std::max(whole.depth, static_cast<std::uint16_t>(part.depth + 1));
    whole.constructible = whole.constructible && part.constructible;
    whole.host_shareable = whole.host_shareable && part.host_shareable;
    whole.has_atomic = whole.has_atomic || part.has_atomic;
    whole.has_runtime_size = whole.has_runtime_size || part.has_runtime_size;
    whole.has_override_size = whole.has_override_size || part.has_override_size;
    whole.has_f16 = whole.has_f16 || part.has_f16;
  }

  type complete(const type_description& description) const {
    const type& element = (*this)[description.element];
    type result{description};
    switch (description.kind) {
      case type_kind::array:
        result.constructible = description.count.value != 0;
        result.host_shareable = true;
        result.has_runtime_size = description.count == extent{};
        result.has_override_size = static_cast<bool>(description.count.override_symbol);
        inherit(result, element);
        result.align = element.align;
        result.size = detail::saturate_size(round_up(element.size, element.align) *
                                            std::max(description.count.value, 1U));
        break;
      case type_kind::atomic:
      case type_kind::native:
        result.has_atomic = description.kind == type_kind::atomic;
        result.constructible = !result.has_atomic && element.constructible;
        result.host_shareable = element.host_shareable;
        result.align = element.align;
        result.size = element.size;
        break;
      case type_kind::buffer:
        result.host_shareable = true;
        result.has_runtime_size = description.count == extent{};
        result.has_override_size = static_cast<bool>(description.count.override_symbol);
        result.size = description.count.value;
        break;
      default:
        break;
    }
    return result;
  }

  std::vector<type> types_;
  boost::unordered_flat_map<type_description, type_id, detail::hash_description> ids_;
  arena<structure_id, structure> structures_;
  pool<member> members_;
};

}  // namespace heddle::ast
