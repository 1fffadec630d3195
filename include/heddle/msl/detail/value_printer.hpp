// Prints types and constants.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/ast/text/precedence.hpp>
#include <heddle/ast/text/real.hpp>
#include <heddle/ast/text/tree_buffer.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/msl/target.hpp>

namespace heddle::msl::detail {

// Has room for `float4x4`.
struct numeric_name {
  std::array<char, 8> letters{};
  std::size_t size = 0;

  constexpr std::string_view text() const { return {letters.data(), size}; }
};

inline constexpr auto numeric_names = [] {
  constexpr std::array<std::string_view, 8> scalars{"void", "bool", "int",   "float",
                                                    "int",  "uint", "float", "half"};
  std::array<numeric_name, ast::detail::numeric_types.size()> all{};
  for (std::size_t index = 0; index < all.size(); ++index) {
    const ast::type& held = ast::detail::numeric_types[index];
    const auto add = [&](int letter) {
      all[index].letters[all[index].size++] = static_cast<char>(letter);
    };
    std::ranges::for_each(scalars[static_cast<std::size_t>(held.scalar)], add);
    if (held.columns > 1) {
      add('0' + held.columns);
      add('x');
    }
    if (held.rows > 1) {
      add('0' + held.rows);
    }
  }
  return all;
}();

constexpr std::string_view space_name(address_space space, access_mode access) {
  switch (space) {
    case address_space::workgroup:
      return "threadgroup";
    case address_space::uniform:
    case address_space::immediate:
      return "constant";
    case address_space::storage:
      return access == access_mode::read ? "const device" : "device";
    default:
      return "thread";
  }
}

class value_printer {
 protected:
  explicit value_printer(const target& host) : host_(host), tree_(host.tree()) {
    // A type comes after its parts, so each name is made from names that are ready.
    names_.reserve(tree_.types.size() - numeric_names.size());
    for (std::size_t index = numeric_names.size(); index < tree_.types.size(); ++index) {
      names_.push_back(spell(type_id(index)));
    }
  }

  std::string_view name_of_type(type_id id) const {
    return id.index() < numeric_names.size() ? numeric_names[id.index()].text()
                                             : names_[id.index() - numeric_names.size()];
  }

  // What a variable of this type, or a pointer to one, refers to in Metal.
  std::string referent(type_id id, address_space space, bool packs) const {
    const ast::type& held = tree_[id];
    if (held.kind == type_kind::buffer) {
      // The type gives a workgroup's buffer the alignment that any view needs.
      return space == address_space::workgroup ? "uint4" : "uchar";
    }
    return concat(packs && is_packable(held) ? "packed_" : "", name_of_type(id));
  }

  [[gnu::noinline]] void write_constant(ast::constant_id id,
                                        ast::text::position where = ast::text::anywhere) {
    const ast::constant& value = tree_[id];
    if (tree_[value.type].kind == type_kind::scalar) {
      write_scalar(value, !fits(ast::text::precedence::unary, where));
    } else {
      write_composite(id);
    }
  }

  // Opens the braces or parentheses of a constructor, and returns what closes them.
  char open_constructor(type_id whole) {
    const bool is_numeric = tree_[whole].is_numeric();
    out_.write(name_of_type(whole), is_numeric ? '(' : '{');
    return is_numeric ? ')' : '}';
  }

  // Members are named, because padding may lie between them.
  void open_argument(type_id whole, std::size_t index) {
    if (index != 0) {
      out_.write(", ");
    }
    if (tree_[whole].structure) {
      out_.write('.', tree_[tree_.types.members(whole)[index].name], " = ");
    }
  }

  const target& host_;
  const ast::module& tree_;
  ast::text::tree_buffer out_;

 private:
  struct open_value {
    ast::constant_id whole;
    std::uint32_t next = 0;
    std::uint32_t count = 0;
    char closer = 0;
  };

  std::string spell(type_id id) const {
    const ast::type& held = tree_[id];
    switch (held.kind) {
      case type_kind::array:
        return decays(held)
                   ? std::string(name_of_type(held.element))
                   : concat("array<", name_of_type(held.element), ", ", held.count.value, '>');
      case type_kind::structure:
        return std::string(host_.name(tree_.types.structure_of(id).symbol));
      case type_kind::atomic:
        return concat("atomic_", name_of_type(held.element));
      case type_kind::pointer:
        return spell_pointer(held);
      case type_kind::texture:
        return spell_texture(held);
      case type_kind::native:
        return std::string(tree_[held.spelling]);
      default:
        return held.is_handle() ? "sampler" : "";
    }
  }

  std::string spell_pointer(const ast::type& pointer) const {
    const std::string_view space = space_name(pointer.space, pointer.access);
    const std::string pointee =
        referent(pointer.element, pointer.space, host_.packs_pointers(pointer.space));
    return pointee.ends_with('*') ? concat(pointee, ' ', space, '*')
                                  : concat(space, ' ', pointee, '*');
  }

  // An external texture is one plane of RGBA.
  static std::string spell_texture(const ast::type& held) {
    const texture_kind kind = held.texture;
    const bool is_depth = kind == texture_kind::depth || kind == texture_kind::depth_multisampled;
    const bool has_samples =
        kind == texture_kind::multisampled || kind == texture_kind::depth_multisampled;
    const bool is_storage = kind == texture_kind::storage;
    const bool is_float = is_depth || kind == texture_kind::external;
    const scalar_kind texel = is_storage ? channel_type(held.format) : held.scalar;
    return concat(is_depth ? "depth" : "texture",
                  kind == texture_kind::external ? "2d" : name_of(held.dimension),
                  has_samples ? "_ms<" : "<",
                  is_float ? "float" : numeric_names[ast::numeric_type(texel).index()].text(),
                  is_storage ? concat(", access::", name_of(held.access)) : "", '>');
  }

  void write_scalar(const ast::constant& value, bool guards_sign) {
    const scalar_kind kind = tree_[value.type].scalar;
    if (kind == scalar_kind::boolean) {
      out_.write(std::string_view(value.boolean() ? "true" : "false"));
    } else if (kind == scalar_kind::u32) {
      out_.integer(static_cast<std::uint32_t>(value.bits));
      out_.write('u');
    } else if (guards_sign && value.integer() < 0) {
      out_.write('(');
      write_signed(value, kind);
      out_.write(')');
    } else {
      write_signed(value, kind);
    }
  }

  void write_signed(const ast::constant& value, scalar_kind kind) {
    if (is_float(kind)) {
      write_real(value.real(), kind);
    } else if (value.integer() == std::numeric_limits<std::int32_t>::min()) {
      // 2147483648 is too large for an int, so its negation would be a long.
      out_.write("(-2147483647 - 1)");
    } else {
      out_.integer(static_cast<std::int32_t>(value.integer()));
    }
  }

  // Only an import has values that are not finite.
  void write_real(double number, scalar_kind kind) {
    if (std::isfinite(number)) [[likely]] {
      ast::text::write_real(out_, number, kind);
      out_.write(kind == scalar_kind::f16 ? 'h' : 'f');
    } else {
      const std::string_view text =
          std::isnan(number) ? "NAN" : (number < 0 ? "-INFINITY" : "INFINITY");
      out_.write(name_of_type(ast::numeric_type(kind)), '(', text, ')');
    }
  }

  // A vector whose components are all the same needs only one.
  std::uint32_t parts_to_write(ast::constant_id id) const {
    const std::span<const ast::constant_id> parts = tree_.constants.stored_parts(id);
    const auto is_first = [&](ast::constant_id part) {
      return tree_[part].bits == tree_[parts[0]].bits;
    };
    if (tree_[tree_[id].type].kind == type_kind::vector && std::ranges::all_of(parts, is_first)) {
      return 1;
    }
    return tree_.types.part_count(tree_[id].type);
  }

  void write_zero(type_id id) {
    const ast::type& held = tree_[id];
    if (held.kind == type_kind::pointer) {
      out_.write("nullptr");
      return;
    }
    const char closer = open_constructor(id);
    if (held.is_numeric()) {
      write_scalar({.type = ast::numeric_type(held.scalar)}, false);
    }
    out_.write(closer);
  }

  [[gnu::noinline]] void write_composite(ast::constant_id id) {
    small_stack<open_value, 8> open;
    while (true) {
      const ast::constant& value = tree_[id];
      if (tree_[value.type].kind == type_kind::scalar) {
        write_scalar(value, false);
      } else if (value.part_count == 0) {
        write_zero(value.type);
      } else {
        open.push({id, 0, parts_to_write(id), open_constructor(value.type)});
      }
      while (!open.empty() && open.top().next == open.top().count) {
        out_.write(open.pop().closer);
      }
      if (open.empty()) {
        return;
      }
      id = open_part(open.top().whole, open.top().next++);
    }
  }

  ast::constant_id open_part(ast::constant_id whole, std::uint32_t index) {
    const type_id owner = tree_[whole].type;
    open_argument(owner, index);
    if (tree_[owner].structure && host_.form(owner, index).is_packed) {
      out_.write("packed_");
    }
    const std::span<const ast::constant_id> parts = tree_.constants.stored_parts(whole);
    return parts[parts.size() == 1 ? 0 : index];
  }

  // Of the types after the numeric ones. An array that decays has the name of its element.
  std::vector<std::string> names_;
};

}  // namespace heddle::msl::detail
