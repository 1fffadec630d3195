// Parses Vulkan GLSL with glslang, for a program that has no tree yet:
//
//   heddle::glsl::shader shader(source, EShLangCompute);
//   if (shader) {
//     heddle::glsl::adapter host{shader.unit()};
//   }
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <glslang/MachineIndependent/localintermediate.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <heddle/adapters/glslang/pool_scope.hpp>
#include <heddle/core/diagnostics.hpp>

namespace heddle::glsl {

// The stage that glslang's own tools infer from a file's extension, such as ".vert".
constexpr std::optional<EShLanguage> stage_for(std::string_view extension) {
  // In the order of EShLanguage.
  constexpr std::string_view extensions[] = {".vert", ".tesc", ".tese", ".geom", ".frag", ".comp"};
  const auto* const found = std::ranges::find(extensions, extension);
  if (found == std::end(extensions)) {
    return std::nullopt;
  }
  return static_cast<EShLanguage>(found - extensions);
}

// Owns one linked stage and its tree. Functions that nothing calls are kept. As after any parse by
// glslang, the thread's current pool is then this shader's.
class shader {
 public:
  shader(std::string_view source, EShLanguage stage) : shader_(stage), stage_(stage) {
    // glslang builds its tables of built-ins once, and they last until the process ends.
    [[maybe_unused]] static const bool started = glslang::InitializeProcess();
    compile(source);
  }

  explicit operator bool() const { return !diagnostics_.has_errors(); }
  const heddle::diagnostics& diagnostics() const { return diagnostics_; }

  // The tree. These two need a shader with no errors.
  glslang::TIntermediate& unit() const { return *program_.getIntermediate(stage_); }

  // What glslang's own back end makes of the tree as it now is, for Vulkan 1.1.
  std::vector<std::uint32_t> to_spirv() const {
    const pool_scope scope(unit());
    std::vector<std::uint32_t> words;
    glslang::GlslangToSpv(unit(), words);
    return words;
  }

 private:
  void compile(std::string_view source) {
    const char* const text = source.empty() ? "" : source.data();
    const auto length = static_cast<int>(source.size());
    const auto rules =
        static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules | EShMsgKeepUncalled);
    shader_.setStringsWithLengths(&text, &length, 1);
    shader_.setEnvInput(glslang::EShSourceGlsl, stage_, glslang::EShClientVulkan, 100);
    shader_.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
    shader_.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
    if (!shader_.parse(GetDefaultResources(), 450, false, rules)) {
      report(shader_.getInfoLog());
      return;
    }
    program_.addShader(&shader_);
    if (!program_.link(rules)) {
      report(program_.getInfoLog());
    }
  }

  // glslang writes `ERROR: STRING:LINE: message`, or no position, and ends with a count.
  void report(std::string_view log) {
    constexpr std::string_view label = "ERROR: ";
    for (std::size_t at = log.find(label); at != log.npos; at = log.find(label, at + 1)) {
      std::string_view line = log.substr(at + label.size());
      line = line.substr(0, line.find('\n'));
      const source_location where = take_position(line);
      if (line.find("compilation errors") == line.npos &&
          line.find("compilation terminated") == line.npos) {
        diagnostics_.error(where, std::string(line.substr(0, line.find_last_not_of(' ') + 1)));
      }
    }
    if (!diagnostics_.has_errors()) {
      diagnostics_.error({}, concat("glslang refused the shader: ", log));
    }
  }

  static source_location take_position(std::string_view& line) {
    const std::string_view rest = line.substr(line.find(':') + 1);
    std::uint32_t number = 0;
    const char* const end = std::from_chars(rest.data(), rest.data() + rest.size(), number).ptr;
    const std::string_view message = rest.substr(static_cast<std::size_t>(end - rest.data()));
    if (number == 0 || !message.starts_with(": ")) {
      return {};
    }
    line = message.substr(2);
    return {number, 1};
  }

  // The program points into the shader, so it must go first.
  glslang::TShader shader_;
  glslang::TProgram program_;
  EShLanguage stage_;
  heddle::diagnostics diagnostics_;
};

}  // namespace heddle::glsl
