// Writes what comes before a shader's own declarations: pragmas, the names of Metal's that it uses,
// and helpers.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include <heddle/ast/text/buffer.hpp>
#include <heddle/msl/detail/library_names.hpp>
#include <heddle/msl/target.hpp>

namespace heddle::msl::detail {

inline constexpr auto helper_uses = [] {
  std::array<library_uses, helper_count> uses{};
  for (std::size_t index = 0; index < helper_count; ++index) {
    uses[index].add_names_in(helper_definitions[index].text);
  }
  return uses;
}();

inline void write_using_declarations(const library_uses& uses, ast::text::buffer& out) {
  constexpr std::size_t line_width = 100;
  std::size_t line_end = 0;
  uses.for_each([&](std::size_t number) {
    const std::string_view name = library_names[number];
    const bool fits = out.size() + name.size() + sizeof("using metal::;") <= line_end;
    if (!fits) {
      line_end = out.size() + line_width;
    }
    if (is_library_namespace(number)) {
      out.write(fits ? ' ' : '\n', "namespace ", name, " = metal::", name, ';');
    } else {
      out.write(fits ? ' ' : '\n', "using metal::", name, ';');
    }
  });
}

// `uses` has the names that the rest of the text uses.
inline void write_preamble(const target& host, library_uses uses, ast::text::buffer& out) {
  out.write("#include <metal_stdlib>\n#pragma clang diagnostic ignored \"-Wunused\"");
  if (host.tree().enables(ast::extension::precise_math)) {
    out.write("\n#pragma METAL fp math_mode(safe)\n#pragma METAL fp contract(off)");
  } else if (host.settings().metal_version >= first_version_with_math_mode) {
    out.write("\n#pragma METAL fp math_mode(", name_of(host.settings().math), ')');
  }
  host.for_each_helper([&](std::size_t index) { uses.add(helper_uses[index]); });
  write_using_declarations(uses, out);
  if (host.uses_helpers()) {
    out.write("\n\nnamespace wgsl {");
    host.for_each_helper(
        [&](std::size_t index) { out.write('\n', helper_definitions[index].text); });
    out.write("\n\n}  // namespace wgsl");
  }
}

}  // namespace heddle::msl::detail
