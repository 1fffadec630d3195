// Parses GLSL with glslang, for a program that has no tree yet:
//
//   heddle::glsl::shader shader(source, EShLangCompute);
//   if (shader) {
//     heddle::glsl::adapter host{shader.unit()};
//   }
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <heddle/adapters/glslang/detail/opengl.hpp>
#include <heddle/adapters/glslang/detail/parse.hpp>
#include <heddle/adapters/glslang/file_names.hpp>
#include <heddle/adapters/glslang/pool_scope.hpp>
#include <heddle/core/source_map.hpp>

// glslang's source tree has this header in another place than its package does.
#if __has_include(<SPIRV/GlslangToSpv.h>)
#include <SPIRV/GlslangToSpv.h>
#else
#include <glslang/SPIRV/GlslangToSpv.h>
#endif

namespace heddle::glsl {

// The stage that glslang's own tools infer from a file's extension, such as ".vert".
constexpr std::optional<EShLanguage> stage_for(std::string_view extension) {
  const auto index = std::ranges::find(stage_extensions, extension) - stage_extensions.begin();
  if (index == std::ssize(stage_extensions)) {
    return std::nullopt;
  }
  return static_cast<EShLanguage>(index);
}

struct parse_options {
  // `#include "a"` looks beside this file and then in the folders; `#include <a>` only in those.
  // With neither a name nor a folder, a shader cannot include anything.
  std::string file_name{};
  std::vector<std::string> include_folders{};
  std::vector<std::string> definitions{};  // `NAME=VALUE`, or `NAME` for `NAME=1`.
};

// Owns one linked stage and its tree. Functions that nothing calls are kept. As after any parse by
// glslang, the thread's current pool is then this shader's.
class shader {
 public:
  shader(std::string_view source, EShLanguage stage, const parse_options& options = {})
      : files_(source, options.file_name, options.include_folders) {
    const std::string preamble = detail::preamble_for(options.definitions);
    const bool is_toy = stage == EShLangFragment && detail::is_for_shadertoy(source);
    parsed_ = std::make_unique<detail::parse>(
        files_, stage, preamble, is_toy ? detail::dialect::shadertoy : detail::dialect::vulkan);
    if (!*this && !is_toy && parsed_->may_be_opengl()) {
      auto other =
          std::make_unique<detail::parse>(files_, stage, preamble, detail::dialect::opengl);
      if (other->got_further_than(*parsed_)) {
        parsed_ = std::move(other);
      }
    }
    parsed_->make_pool_current();
    if (*this && parsed_->may_be_opengl()) {
      unlocated_inputs_ = detail::globals_in(unit(), glslang::EvqVaryingIn);
      std::erase_if(unlocated_inputs_,
                    [](const auto* input) { return detail::is_located(*input); });
      detail::make_interface_explicit(unit());
    }
  }

  explicit operator bool() const { return !diagnostics().has_errors(); }
  const heddle::diagnostics& diagnostics() const { return parsed_->diagnostics(); }

  // The shader's text and then that of each included file. Every location is one in this text.
  source_map source() const { return files_.joined(); }
  std::span<const std::string> included_files() const { return files_.included(); }

  // The inputs that were given their locations here, and not by the source.
  std::span<glslang::TIntermSymbol* const> unlocated_inputs() const { return unlocated_inputs_; }

  // The tree. These two need a shader with no errors.
  glslang::TIntermediate& unit() const { return parsed_->unit(); }

  // What glslang's own back end makes of the tree as it now is, for Vulkan 1.1.
  std::vector<std::uint32_t> to_spirv() const {
    const pool_scope scope(unit());
    std::vector<std::uint32_t> words;
    glslang::GlslangToSpv(unit(), words);
    return words;
  }

 private:
  detail::source_files files_;
  std::unique_ptr<detail::parse> parsed_;
  std::vector<glslang::TIntermSymbol*> unlocated_inputs_;
};

}  // namespace heddle::glsl
