#include "inputs.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <heddle/core/diagnostics.hpp>

namespace heddlec {
namespace {

namespace fs = std::filesystem;
using heddle::concat;

constexpr std::pair<std::string_view, std::string_view> stages[] = {
    {"vertex", ".vert"},   {"fragment", ".frag"},     {"compute", ".comp"},
    {"geometry", ".geom"}, {"tess-control", ".tesc"}, {"tess-evaluation", ".tese"}};

// As in glslang's own tools, `blur.frag.glsl` stands for `blur.frag`.
fs::path without_glsl(const std::string& input) {
  fs::path path(input);
  return path.extension() == ".glsl" ? path.replace_extension() : path;
}

std::string escaped_for_make(std::string_view path) {
  std::string text;
  for (const char letter : path) {
    if (letter == '\n') {
      throw failure("a dependency file cannot name a path that has a line break");
    }
    text += letter == '$' ? "$" : "";
    text += letter == ' ' || letter == '#' || letter == ':' ? "\\" : "";
    text += letter;
  }
  return text;
}

}  // namespace

std::string extension_of_stage(std::string_view name) {
  for (const auto& [long_name, extension] : stages) {
    if (name == long_name || name == extension.substr(1)) {
      return std::string(extension);
    }
  }
  throw failure(concat("--stage takes vertex, fragment or compute, not '", name, "'"));
}

std::string glsl_stage(const settings& asked, const std::string& input) {
  if (!asked.stage.empty() || input.ends_with(".wgsl")) {
    return asked.stage;
  }
  const std::string own = without_glsl(input).extension().string();
  const auto is_own = [&](const auto& stage) { return stage.second == own; };
  return std::ranges::any_of(stages, is_own) ? own : "";
}

std::string output_stem(const settings& asked, const std::string& input) {
  const std::string stem = input == "-" ? "stdin" : without_glsl(input).stem().string();
  return stem + glsl_stage(asked, input);
}

std::string other_stage(const settings& asked, const std::string& input) {
  const std::string own = glsl_stage(asked, input);
  if (!asked.stage.empty() || (own != ".vert" && own != ".frag")) {
    return {};
  }
  const std::string wanted = own == ".vert" ? ".frag" : ".vert";
  const std::string twin = without_glsl(input).replace_extension(wanted).string();
  for (const std::string& other : asked.inputs) {
    const bool is_twin = other == twin || (other.starts_with(twin) && other == twin + ".glsl");
    if (is_twin || (asked.inputs.size() == 2 && glsl_stage(asked, other) == wanted)) {
      return other;
    }
  }
  return {};
}

void check_languages(const settings& asked) {
  bool has_glsl = false;
  for (const std::string& input : asked.inputs) {
    const bool is_glsl = !glsl_stage(asked, input).empty();
    has_glsl = has_glsl || is_glsl;
    if (!is_glsl && input.ends_with(".glsl")) {
      throw failure(concat("the name of '", input, "' does not give its stage; use --stage"));
    }
    if (!is_glsl && asked.emit == format::spirv) {
      throw failure(concat("--emit spirv is for GLSL, and '", input, "' is read as WGSL"));
    }
  }
  if (!has_glsl && !(asked.include_folders.empty() && asked.definitions.empty())) {
    throw failure("-I and -D are for GLSL: name a .vert, .frag or .comp file, or use --stage");
  }
}

std::string dependency_rule(const std::string& output, const std::string& input,
                            std::span<const std::string> included) {
  std::string text = concat(escaped_for_make(output), ':');
  text += input == "-" ? "" : concat(' ', escaped_for_make(input));
  for (const std::string& path : included) {
    text += concat(' ', escaped_for_make(path));
  }
  return text + '\n';
}

}  // namespace heddlec
