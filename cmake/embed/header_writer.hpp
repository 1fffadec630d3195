// Writes translated shaders as the C++ constants of heddle/msl/embedded.hpp.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/ast/reflection.hpp>
#include <heddle/ast/reflection_json.hpp>
#include <heddle/msl/result.hpp>

namespace heddle::embed {

class header_writer {
 public:
  void add(std::string_view name, const msl::result& metal, const ast::reflection& facts) {
    const std::string value =
        braces(metal.text, list("entry_point", metal.entry_points),
               list("function_constant", metal.function_constants), metal.has_invariant_position,
               list("structure", facts.structures), to_json(facts), metal.needs_fast_math_off,
               metal.size_formulas);
    shaders_ += concat("inline constexpr ::heddle::msl::embedded::shader ", name, value, ";\n\n");
  }

  void add(std::string_view name, const std::string& wgsl, const ast::reflection& facts) {
    const std::string value = braces(wgsl, list("structure", facts.structures), to_json(facts));
    shaders_ +=
        concat("inline constexpr ::heddle::msl::embedded::wgsl_shader ", name, value, ";\n\n");
  }

  std::string finish(std::string_view name_space) const {
    return concat("// Made by heddle_add_shaders. Do not edit.\n#pragma once\n\n",
                  "#include <heddle/msl/embedded.hpp>\n\nnamespace ", name_space, " {\n\n",
                  shaders_, "}  // namespace ", name_space, "\n");
  }

 private:
  // An array that is declared when it is written.
  template <class Item>
  struct item_list {
    std::string_view type;
    const std::vector<Item>& items;
  };

  template <class Item>
  static item_list<Item> list(std::string_view type, const std::vector<Item>& items) {
    return {type, items};
  }

  template <class... Fields>
  std::string braces(const Fields&... fields) {
    std::string text;
    ((text += (text.empty() ? "" : ", ") + spell(fields)), ...);
    return "{" + text + "}";
  }

  // Every byte that could end or change a literal is written in octal.
  static std::string spell(const std::string& text) {
    if (text.empty()) {
      return "{}";
    }
    std::string literal = "\"";
    for (const char letter : text) {
      const auto byte = static_cast<unsigned char>(letter);
      if (letter == '\n') {
        literal += "\\n\"\n    \"";
      } else if (letter == '"' || letter == '\\' || letter == '?') {
        literal += concat('\\', letter);
      } else {
        literal += byte >= ' ' && byte <= '~' ? concat(letter)
                                              : concat('\\', byte / 64, byte / 8 % 8, byte % 8);
      }
    }
    return concat("{", literal, "\", ", text.size(), "}");
  }

  static std::string spell(bool value) { return value ? "true" : "false"; }
  static std::string spell(std::uint32_t value) { return concat(value, "U"); }
  static std::string spell(std::optional<std::uint32_t> value) {
    return value ? spell(*value) : "{}";
  }
  static std::string spell(msl::table value) {
    return concat("::heddle::msl::table::", name_of(value));
  }
  static std::string spell(shader_stage value) {
    return concat("::heddle::shader_stage::", name_of(value));
  }

  static std::string spell(scalar_kind value) {
    return concat("::heddle::scalar_kind::",
                  value == scalar_kind::boolean ? "boolean" : name_of(value));
  }

  template <class Item>
  std::string spell(const std::array<Item, 3>& axes) {
    return concat('{', braces(axes[0], axes[1], axes[2]), '}');
  }

  std::string spell(const msl::vertex_buffer& item) {
    return braces(item.index, item.slot, item.size_index);
  }

  std::string spell(const msl::resource& item) {
    return braces(item.name, item.group, item.binding, item.table, item.slot, item.size_index,
                  item.minimum_size);
  }

  std::string spell(const msl::threadgroup_array& item) {
    return braces(item.name, item.slot, item.element_size, item.length_override, item.length,
                  item.length_name);
  }

  std::string spell(const msl::entry_point& item) {
    return braces(item.name, item.msl_name, item.stage, item.threadgroup_size,
                  item.threadgroup_memory, list("threadgroup_array", item.threadgroup_arrays),
                  list("resource", item.resources), item.sizes_slot, item.immediates_slot,
                  item.depth_range_slot, list("vertex_buffer", item.vertex_buffers),
                  item.subgroup_size, item.threadgroup_size_names, item.subgroup_size_name);
  }

  std::string spell(const msl::function_constant& item) {
    return braces(item.name, item.index, item.type, item.has_default);
  }

  std::string spell(const ast::reflected::member& item) {
    return braces(item.name, item.type, item.offset, item.size);
  }

  std::string spell(const ast::reflected::structure& item) {
    return braces(item.name, item.size, item.align, list("member", item.members));
  }

  template <class Item>
  std::string spell(const item_list<Item>& array) {
    if (array.items.empty()) {
      return "{}";
    }
    std::string rows;
    for (const Item& item : array.items) {
      rows += concat("    ", spell(item), ",\n");
    }
    std::string name = concat(array.type, "_list_", ++array_count_);
    shaders_ += concat("inline constexpr ::heddle::msl::embedded::", array.type, " ", name,
                       "[] = {\n", rows, "};\n");
    return name;
  }

  std::string shaders_;
  int array_count_ = 0;
};

}  // namespace heddle::embed
