// Pointers, subscripts, members and swizzles.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <heddle/ast/typing/literals.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/core/spelling_guess.hpp>

namespace heddle::ast::typing {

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

class access_rules : public literal_rules {
 public:
  using literal_rules::literal_rules;

  node_id address_of(node_id place, std::uint32_t offset) {
    const ast::node& target = tree_[place];
    if (!target.is_place()) {
      return fail(offset, "cannot take the address of ", describe_value(place));
    }
    if (target.space == address_space::handle) {
      return fail(offset, "cannot take the address of a texture or a sampler");
    }
    const bool is_part = target.is<ast::swizzle>() || target.is<ast::index_access>();
    if (is_part && tree_.type_of(tree_.child(place, 0)).kind == type_kind::vector) {
      return fail(offset, "cannot take the address of a vector component");
    }
    const type_id type = tree_.types.pointer(target.space, target.type, target.access);
    return tree_.add({.payload = ast::address_of{}, .type = type, .source_offset = offset},
                     {place});
  }

  node_id dereference(node_id pointer, std::uint32_t offset) {
    if (tree_.type_of(pointer).kind != type_kind::pointer) {
      return fail(offset, "'*' needs a pointer, not ", quote_type_of(pointer));
    }
    return add_dereference(pointer, false, offset);
  }

  node_id index(node_id object, node_id subscript, std::uint32_t offset) {
    object = through_pointer(object);
    const type_kind kind = tree_.type_of(object).kind;
    if (kind != type_kind::array && kind != type_kind::vector && kind != type_kind::matrix) {
      return fail(offset, "cannot index ", quote_type_of(object));
    }
    const phase when = std::max(tree_[object].phase, tree_[subscript].phase);
    const bool must_concretize = when != phase::constant && tree_.type_of(object).is_abstract();
    if (!require_integer(subscript, "an index") || !concretize(subscript) ||
        (must_concretize && !concretize(object))) {
      return {};
    }
    ast::node result = part_of(object, ast::index_access{}, tree_.type_of(object).element, offset);
    result.phase = when;
    const std::array operands{object, subscript};
    return tree_[subscript].value ? add_checked(result, operands) : add(result, operands);
  }

  // A member or a swizzle.
  node_id member(node_id object, ast::name_id name, std::uint32_t offset) {
    object = through_pointer(object);
    const type_id whole = tree_[object].type;
    if (tree_[whole].kind == type_kind::vector) {
      return swizzle(object, tree_[name], offset);
    }
    if (tree_[whole].kind != type_kind::structure) {
      return fail(offset, quote(whole), " has no member '", tree_[name], "'");
    }
    const std::span<const ast::member> members = tree_.types.members(whole);
    const std::uint32_t found = find_member(whole, name);
    if (found == members.size()) {
      return fail_to_find(whole, name, offset);
    }
    return add(part_of(object, ast::member_access{found}, members[found].type, offset),
               {&object, 1});
  }

 protected:
  // Says why an expression is not a place.
  HEDDLE_COLD std::string describe_value(node_id value) const {
    while (tree_[value].is<ast::member_access>() || tree_[value].is<ast::index_access>() ||
           tree_[value].is<ast::swizzle>()) {
      value = tree_.child(value, 0);
      if (tree_[value].is_place()) {
        return "a swizzle of several components";
      }
    }
    const auto* named = tree_[value].try_as<ast::reference>();
    if (named == nullptr) {
      return "a value that is not in a variable";
    }
    constexpr std::string_view kinds[] = {"a 'var'", "a 'let'", "a parameter", "a 'const'",
                                          "an 'override'"};
    const ast::symbol& symbol = tree_[named->symbol];
    return concat("'", tree_[symbol.name], "', which is ",
                  kinds[static_cast<std::size_t>(symbol.kind)]);
  }

 private:
  // A struct with more members than this is searched by hashing.
  static constexpr std::size_t scan_limit = 24;

  node_id add_dereference(node_id pointer, bool implied, std::uint32_t offset) {
    const ast::type& type = tree_.type_of(pointer);
    return tree_.add({.payload = ast::dereference{implied},
                      .type = type.element,
                      .source_offset = offset,
                      .space = type.space,
                      .access = type.access},
                     {pointer});
  }

  node_id through_pointer(node_id object) {
    return tree_.type_of(object).kind == type_kind::pointer
               ? add_dereference(object, true, offset_of(object))
               : object;
  }

  // Part of a place is a place.
  ast::node part_of(node_id object, ast::payload kind, type_id type, std::uint32_t offset) const {
    const ast::node& whole = tree_[object];
    return {.payload = kind,
            .type = type,
            .source_offset = offset,
            .space = whole.space,
            .access = whole.access,
            .phase = whole.phase};
  }

  node_id swizzle(node_id vector, std::string_view letters, std::uint32_t offset) {
    const ast::type& type = tree_.type_of(vector);
    if (letters.size() > 4) {
      return fail_to_swizzle(vector, letters, offset);
    }
    ast::swizzle selection{.count = static_cast<std::uint8_t>(letters.size()),
                           .uses_rgba = letter_code(letters[0]) >= 4};
    for (std::size_t index = 0; index < letters.size(); ++index) {
      const unsigned component = letter_code(letters[index]) - (selection.uses_rgba ? 4U : 0U);
      if (component >= type.rows) {
        return fail_to_swizzle(vector, letters, offset);
      }
      selection.components |= static_cast<std::uint8_t>(component << (2 * index));
    }
    ast::node result =
        part_of(vector, selection, ast::numeric_type(type.scalar, selection.count), offset);
    if (selection.count > 1) {
      // Several components make a new vector, even from a place.
      result.space = address_space::none;
      result.access = access_mode::none;
    }
    return add(result, {&vector, 1});
  }

  static unsigned letter_code(char letter) {
    return swizzle_letters[static_cast<unsigned char>(letter)];
  }

  HEDDLE_COLD node_id fail_to_swizzle(node_id vector, std::string_view letters,
                                      std::uint32_t offset) const {
    const std::size_t size = tree_.type_of(vector).rows;
    return fail(offset, quote_type_of(vector), " has no member '", letters,
                "': a swizzle has up to 4 letters, all from '", std::string_view("xyzw", size),
                "' or all from '", std::string_view("rgba", size), "'");
  }

  // The number of members if there is none of that name.
  std::uint32_t find_member(type_id whole, ast::name_id name) {
    const std::span<const ast::member> members = tree_.types.members(whole);
    if (members.size() <= scan_limit) {
      const auto found = std::ranges::find(members, name, &ast::member::name);
      return static_cast<std::uint32_t>(found - members.begin());
    }
    const auto key = [&](ast::name_id of) {
      return (std::uint64_t{whole.index()} << 32U) | of.index();
    };
    const auto count = static_cast<std::uint32_t>(members.size());
    if (members_from_end_.get(key(members[0].name)) == 0) {
      for (std::uint32_t index = 0; index < count; ++index) {
        members_from_end_[key(members[index].name)] = count - index;
      }
    }
    return count - members_from_end_.get(key(name));
  }

  HEDDLE_COLD node_id fail_to_find(type_id whole, ast::name_id name, std::uint32_t offset) const {
    spelling_guess guess(tree_[name]);
    for (const ast::member& field : tree_.types.members(whole)) {
      guess.consider(tree_[field.name]);
    }
    return fail(offset, quote(whole), " has no member '", tree_[name], "'", guess.hint());
  }

  side_table<std::uint64_t, std::uint32_t> members_from_end_;
};

}  // namespace heddle::ast::typing
