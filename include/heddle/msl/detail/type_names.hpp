// Spells types in Metal, each when it is first asked for.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <heddle/msl/detail/library_names.hpp>
#include <heddle/msl/target.hpp>

namespace heddle::msl::detail {

// Has room for `packed_ushort3`.
struct numeric_name {
  std::array<char, 14> letters{};
  std::uint8_t size = 0;
  std::uint16_t library_number = 0;

  constexpr std::string_view text() const { return {letters.data(), size}; }
};

consteval auto spell_numeric_types(std::string_view prefix_of_triples) {
  constexpr std::array<std::string_view, enum_names<scalar_kind>.size()> scalars{
      "void", "bool", "int",   "float", "int",    "uint", "float",
      "half", "char", "uchar", "short", "ushort", "long", "ulong"};
  std::array<numeric_name, ast::detail::numeric_types.size()> all{};
  for (std::size_t index = 0; index < all.size(); ++index) {
    const ast::type& held = ast::detail::numeric_types[index];
    const auto add = [&](int letter) {
      all[index].letters[all[index].size++] = static_cast<char>(letter);
    };
    std::ranges::for_each(is_packable(held) ? prefix_of_triples : "", add);
    std::ranges::for_each(scalars[static_cast<std::size_t>(held.scalar)], add);
    if (held.columns > 1) {
      add('0' + held.columns);
      add('x');
    }
    if (held.rows > 1) {
      add('0' + held.rows);
    }
    all[index].library_number = static_cast<std::uint16_t>(library_names.find(all[index].text()));
  }
  return all;
}

inline constexpr auto numeric_names = spell_numeric_types("");
inline constexpr auto packed_names = spell_numeric_types("packed_");

inline std::string_view space_name(const ast::module& tree, address_space space,
                                   access_mode access) {
  switch (space) {
    case address_space::workgroup:
      return "threadgroup";
    case address_space::uniform:
    case address_space::immediate:
      return "constant";
    case address_space::storage:
      if (tree.enables(ast::extension::coherent_memory)) {
        return access == access_mode::read ? "const coherent(device) device"
                                           : "coherent(device) device";
      }
      return access == access_mode::read ? "const device" : "device";
    default:
      return "thread";
  }
}

// Every eighth level of nested arrays has an alias, so that no name is long.
constexpr bool has_alias(const ast::type& held) {
  return held.kind == type_kind::array && held.depth % 8 == 0 && !decays(held);
}

class type_names {
 public:
  // Notes in `uses` the names of Metal's that each spelling has.
  type_names(target& host, library_uses& uses) : host_(host), tree_(host.tree()), uses_(uses) {}

  // An array that decays has the name of its element.
  std::string_view of(type_id id) {
    return id.index() < numeric_names.size() ? use(numeric_names[id.index()]) : of_composite(id);
  }

  std::string_view packed(type_id id) {
    return is_packable(tree_[id]) ? use(packed_names[id.index()]) : of(id);
  }

  // What a variable of this type, or a pointer to one, refers to in Metal.
  std::string_view referent(type_id id, address_space space, bool packs) {
    if (tree_[id].kind == type_kind::buffer) {
      // The type gives a workgroup's buffer the alignment that any view needs.
      return use(space == address_space::workgroup ? "uint4" : "uchar");
    }
    return packs ? packed(id) : of(id);
  }

  // What the alias of an array stands for, if it has one.
  name_id spell_array(const ast::type& held) {
    return host_.intern(use("array"), '<', of(held.element), ", ", held.count.value, '>');
  }

 private:
  std::string_view use(const numeric_name& name) {
    uses_.add(name.library_number);
    return name.text();
  }

  std::string_view use(std::string_view code) {
    uses_.add_names_in(code);
    return code;
  }

  HEDDLE_NOINLINE std::string_view of_composite(type_id id) {
    if (!host_.type_spellings.get(id)) {
      const name_id spelling = spell(id);
      host_.type_spellings[id] = spelling;
    }
    return tree_[host_.type_spellings.get(id)];
  }

  name_id spell(type_id id) {
    const ast::type& held = tree_[id];
    switch (held.kind) {
      case type_kind::array:
        if (decays(held)) {
          return host_.intern(of(held.element));
        }
        return has_alias(held) ? host_.intern("wgsl_array_", id.index()) : spell_array(held);
      case type_kind::structure:
        return tree_[tree_.types.structure_of(id).symbol].name;
      case type_kind::atomic:
        return host_.intern(use(held.scalar == scalar_kind::i32 ? "atomic_int" : "atomic_uint"));
      case type_kind::pointer:
        return spell_pointer(held);
      case type_kind::texture:
        return host_.intern(use(tree_[spell_texture(held)]));
      case type_kind::native:
        return host_.intern(use(tree_[held.spelling]));
      default:
        return host_.intern(use("sampler"));
    }
  }

  name_id spell_pointer(const ast::type& pointer) {
    const std::string_view space = space_name(tree_, pointer.space, pointer.access);
    const std::string_view pointee =
        referent(pointer.element, pointer.space, host_.packs_pointers(pointer.space));
    return pointee.ends_with('*') ? host_.intern(pointee, ' ', space, '*')
                                  : host_.intern(space, ' ', pointee, '*');
  }

  // An external texture is one plane of RGBA.
  name_id spell_texture(const ast::type& held) {
    const texture_kind kind = held.texture;
    const bool is_depth = kind == texture_kind::depth || kind == texture_kind::depth_multisampled;
    const bool has_samples =
        kind == texture_kind::multisampled || kind == texture_kind::depth_multisampled;
    const bool is_storage = kind == texture_kind::storage;
    const bool is_float = is_depth || kind == texture_kind::external;
    const bool is_coherent =
        held.access == access_mode::read_write && tree_.enables(ast::extension::coherent_memory);
    return host_.intern(
        is_depth ? "depth" : "texture",
        kind == texture_kind::external ? "2d" : name_of(held.dimension), has_samples ? "_ms<" : "<",
        is_float ? "float" : of(ast::numeric_type(held.scalar)), is_storage ? ", access::" : "",
        is_storage ? name_of(held.access) : "", is_coherent ? ", memory_coherence_device>" : ">");
  }

  target& host_;
  const ast::module& tree_;
  library_uses& uses_;
};

}  // namespace heddle::msl::detail
