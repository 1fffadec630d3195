// What the names of GLSL files say, and how a build system is told of them. This header does not
// need glslang.
#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace heddle::glsl {

// In the order of glslang's EShLanguage.
inline constexpr std::array<std::string_view, 6> stage_extensions{".vert", ".tesc", ".tese",
                                                                  ".geom", ".frag", ".comp"};

// As in glslang's own tools, `blur.frag.glsl` stands for `blur.frag`.
inline std::filesystem::path without_glsl_extension(const std::string& path) {
  std::filesystem::path shorter(path);
  return shorter.extension() == ".glsl" ? shorter.replace_extension() : shorter;
}

// The extension that gives a file's stage, such as ".frag", or nothing.
inline std::string stage_extension(const std::string& path) {
  const std::string own = without_glsl_extension(path).extension().string();
  return std::ranges::count(stage_extensions, own) != 0 ? own : "";
}

// The file among `paths` that is the other half of a render pipeline, or nothing: the one with the
// same name but for `.vert` and `.frag`, or else the other of two.
inline std::string other_stage(const std::string& path, std::span<const std::string> paths) {
  const std::string own = stage_extension(path);
  if (own != ".vert" && own != ".frag") {
    return {};
  }
  const std::string wanted = own == ".vert" ? ".frag" : ".vert";
  const std::string twin = without_glsl_extension(path).replace_extension(wanted).string();
  for (const std::string& other : paths) {
    const bool is_twin = other == twin || (other.starts_with(twin) && other == twin + ".glsl");
    if (is_twin || (paths.size() == 2 && stage_extension(other) == wanted)) {
      return other;
    }
  }
  return {};
}

// A rule of a dependency file, as Make and Ninja read it. Nothing if a path has a line break.
inline std::optional<std::string> dependency_rule(std::string_view output,
                                                  std::span<const std::string> sources) {
  std::string text;
  const auto add = [&](std::string_view path) {
    for (const char letter : path) {
      text += letter == '$' ? "$" : "";
      text += letter == ' ' || letter == '#' || letter == ':' ? "\\" : "";
      text += letter;
    }
  };
  add(output);
  text += ':';
  for (const std::string& path : sources) {
    text += ' ';
    add(path);
  }
  return text.find('\n') == text.npos ? std::optional(text + '\n') : std::nullopt;
}

}  // namespace heddle::glsl
