#include "inputs.hpp"

#include <optional>
#include <utility>
#include <vector>

#include <heddle/adapters/glslang/file_names.hpp>
#include <heddle/core/diagnostics.hpp>

namespace heddlec {
namespace {

using heddle::concat;

constexpr std::pair<std::string_view, std::string_view> stages[] = {
    {"vertex", ".vert"},   {"fragment", ".frag"},     {"compute", ".comp"},
    {"geometry", ".geom"}, {"tess-control", ".tesc"}, {"tess-evaluation", ".tese"}};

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
  return heddle::glsl::stage_extension(input);
}

std::string output_stem(const settings& asked, const std::string& input) {
  const std::string stem =
      input == "-" ? "stdin" : heddle::glsl::without_glsl_extension(input).stem().string();
  return stem + glsl_stage(asked, input);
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
  std::vector<std::string> sources(input == "-" ? 0 : 1, input);
  sources.insert(sources.end(), included.begin(), included.end());
  std::optional<std::string> rule = heddle::glsl::dependency_rule(output, sources);
  if (!rule) {
    throw failure("a dependency file cannot name a path that has a line break");
  }
  return std::move(*rule);
}

}  // namespace heddlec
