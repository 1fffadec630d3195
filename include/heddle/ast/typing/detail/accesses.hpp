// Pointers, subscripts, members and swizzles.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <heddle/ast/typing/detail/conversions.hpp>
#include <heddle/core/spelling_guess.hpp>

namespace heddle::ast::typing::detail {

// For each letter of a swizzle: 0 to 3 for `xyzw`, 4 to 7 for `rgba`, and 8 for any other.
inline constexpr auto swizzle_letters = [] {
  constexpr std::string_view letters = "xyzwrgba";
  std::array<std::uint8_t, 256> table{};
  table.fill(letters.size());
  for (std::size_t index = 0; index < letters.size(); ++index) {
    table[static_cast<unsigned char>(letters[index])] = static_cast<std::uint8_t>(index);
  }
  return table;
}();

// Says why an expression is not a place.
HEDDLE_COLD inline std::string describe_value(const context& in, node_id value) {
  while (in.tree[value].is<member_access>() || in.tree[value].is<index_access>() ||
         in.tree[value].is<swizzle>()) {
    value = in.tree.child(value, 0);
    if (in.tree[value].is_place()) {
      return "a swizzle of several components";
    }
  }
  const auto* named = in.tree[value].try_as<reference>();
  if (named == nullptr) {
    return "a value that is not in a variable";
  }
  constexpr std::string_view kinds[] = {"a 'var'", "a 'let'", "a parameter", "a 'const'",
                                        "an 'override'"};
  const symbol& symbol = in.tree[named->symbol];
  return concat("'", in.tree[symbol.name], "', which is ",
                kinds[static_cast<std::size_t>(symbol.kind)]);
}

inline node_id make_address(context& in, node_id place, std::uint32_t offset) {
  const node& target = in.tree[place];
  if (!target.is_place()) {
    return in.fail(offset, "cannot take the address of ", describe_value(in, place));
  }
  if (target.space == address_space::handle) {
    return in.fail(offset, "cannot take the address of a texture or a sampler");
  }
  const bool is_part = target.is<swizzle>() || target.is<index_access>();
  if (is_part && in.tree.type_of(in.tree.child(place, 0)).kind == type_kind::vector) {
    return in.fail(offset, "cannot take the address of a vector component");
  }
  const type_id type = in.tree.types.pointer(target.space, target.type, target.access);
  return in.tree.add({.payload = address_of{}, .type = type, .source_offset = offset}, {place});
}

inline node_id add_dereference(context& in, node_id pointer, bool implied, std::uint32_t offset) {
  const type& type = in.tree.type_of(pointer);
  return in.tree.add({.payload = dereference{implied},
                      .type = type.element,
                      .source_offset = offset,
                      .space = type.space,
                      .access = type.access},
                     {pointer});
}

inline node_id make_dereference(context& in, node_id pointer, std::uint32_t offset) {
  if (in.tree.type_of(pointer).kind != type_kind::pointer) {
    return in.fail(offset, "'*' needs a pointer, not ", in.quote_type_of(pointer));
  }
  return add_dereference(in, pointer, false, offset);
}

inline node_id through_pointer(context& in, node_id object) {
  return in.tree.type_of(object).kind == type_kind::pointer
             ? add_dereference(in, object, true, in.offset_of(object))
             : object;
}

// Part of a place is a place.
inline node part_of(const context& in, node_id object, payload kind, type_id type,
                    std::uint32_t offset) {
  const node& whole = in.tree[object];
  return {.payload = kind,
          .type = type,
          .source_offset = offset,
          .space = whole.space,
          .access = whole.access,
          .phase = whole.phase};
}

inline node_id make_index(context& in, node_id object, node_id subscript, std::uint32_t offset) {
  object = through_pointer(in, object);
  const type_kind kind = in.tree.type_of(object).kind;
  if (kind != type_kind::array && kind != type_kind::vector && kind != type_kind::matrix) {
    return in.fail(offset, "cannot index ", in.quote_type_of(object));
  }
  const phase when = std::max(in.tree[object].phase, in.tree[subscript].phase);
  const bool must_concretize = when != phase::constant && in.tree.type_of(object).is_abstract();
  if (!require_integer(in, subscript, "an index") || !concretize(in, subscript) ||
      (must_concretize && !concretize(in, object))) {
    return {};
  }
  node result = part_of(in, object, index_access{}, in.tree.type_of(object).element, offset);
  result.phase = when;
  const std::array operands{object, subscript};
  return in.tree[subscript].value ? in.add_checked(result, operands) : in.add(result, operands);
}

inline unsigned letter_code(char letter) {
  return swizzle_letters[static_cast<unsigned char>(letter)];
}

HEDDLE_COLD inline node_id fail_to_swizzle(const context& in, node_id vector,
                                           std::string_view letters, std::uint32_t offset) {
  const std::size_t size = in.tree.type_of(vector).rows;
  return in.fail(offset, in.quote_type_of(vector), " has no member '", letters,
                 "': a swizzle has up to 4 letters, all from '", std::string_view("xyzw", size),
                 "' or all from '", std::string_view("rgba", size), "'");
}

inline node_id add_swizzle(context& in, node_id vector, swizzle selection, std::uint32_t offset) {
  const type_id type = numeric_type(in.tree.type_of(vector).scalar, selection.count);
  node result = part_of(in, vector, selection, type, offset);
  if (selection.count > 1) {
    // Several components make a new vector, even from a place.
    result.space = address_space::none;
    result.access = access_mode::none;
  }
  return in.add(result, {&vector, 1});
}

inline node_id make_swizzle(context& in, node_id vector, swizzle selection, std::uint32_t offset) {
  const type& type = in.tree.type_of(vector);
  bool fits = type.kind == type_kind::vector && selection.count >= 1 && selection.count <= 4;
  for (std::size_t index = 0; fits && index < selection.count; ++index) {
    fits = selection.component(index) < type.rows;
  }
  return fits ? add_swizzle(in, vector, selection, offset)
              : in.fail(offset, in.quote_type_of(vector),
                        " does not have the components of this swizzle");
}

inline node_id parse_swizzle(context& in, node_id vector, std::string_view letters,
                             std::uint32_t offset) {
  const type& type = in.tree.type_of(vector);
  if (letters.size() > 4) {
    return fail_to_swizzle(in, vector, letters, offset);
  }
  swizzle selection{.count = static_cast<std::uint8_t>(letters.size()),
                    .uses_rgba = letter_code(letters[0]) >= 4};
  for (std::size_t index = 0; index < letters.size(); ++index) {
    const unsigned component = letter_code(letters[index]) - (selection.uses_rgba ? 4U : 0U);
    if (component >= type.rows) {
      return fail_to_swizzle(in, vector, letters, offset);
    }
    selection.components |= static_cast<std::uint8_t>(component << (2 * index));
  }
  return add_swizzle(in, vector, selection, offset);
}

// The number of members if there is none of that name.
inline std::uint32_t find_member(context& in, type_id whole, name_id name) {
  const std::span<const member> members = in.tree.types.members(whole);
  // A wider struct is searched by hashing.
  constexpr std::size_t scan_limit = 24;
  if (members.size() <= scan_limit) {
    const auto found = std::ranges::find(members, name, &member::name);
    return static_cast<std::uint32_t>(found - members.begin());
  }
  const auto key = [&](name_id of) { return (std::uint64_t{whole.index()} << 32U) | of.index(); };
  const auto count = static_cast<std::uint32_t>(members.size());
  if (in.members_from_end.get(key(members[0].name)) == 0) {
    for (std::uint32_t index = 0; index < count; ++index) {
      in.members_from_end[key(members[index].name)] = count - index;
    }
  }
  return count - in.members_from_end.get(key(name));
}

HEDDLE_COLD inline node_id fail_to_find(const context& in, type_id whole, name_id name,
                                        std::uint32_t offset) {
  spelling_guess guess(in.tree[name]);
  for (const member& field : in.tree.types.members(whole)) {
    guess.consider(in.tree[field.name]);
  }
  return in.fail(offset, in.quote(whole), " has no member '", in.tree[name], "'", guess.hint());
}

inline node_id make_member(context& in, node_id object, std::uint32_t index, std::uint32_t offset) {
  object = through_pointer(in, object);
  const type_id whole = in.tree[object].type;
  if (!in.tree[whole].structure || index >= in.tree.types.members(whole).size()) {
    return in.fail(offset, in.quote(whole), " has no member number ", index);
  }
  const type_id type = in.tree.types.members(whole)[index].type;
  return in.add(part_of(in, object, member_access{index}, type, offset), {&object, 1});
}

inline node_id make_named_part(context& in, node_id object, name_id name, std::uint32_t offset) {
  object = through_pointer(in, object);
  const type_id whole = in.tree[object].type;
  if (in.tree[whole].kind == type_kind::vector) {
    return parse_swizzle(in, object, in.tree[name], offset);
  }
  if (in.tree[whole].kind != type_kind::structure) {
    return in.fail(offset, in.quote(whole), " has no member '", in.tree[name], "'");
  }
  const std::uint32_t found = find_member(in, whole, name);
  return found == in.tree.types.members(whole).size() ? fail_to_find(in, whole, name, offset)
                                                      : make_member(in, object, found, offset);
}

}  // namespace heddle::ast::typing::detail
