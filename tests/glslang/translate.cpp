#include "glslang/translate.hpp"

#include <utility>

#include <heddle/adapters/glslang/import.hpp>
#include <heddle/adapters/glslang/shader.hpp>
#include <heddle/analysis/uniformity.hpp>
#include <heddle/ast/adapter.hpp>
#include <heddle/msl/compiler.hpp>
#include <heddle/wgsl/emitter.hpp>

namespace glslang_tests {

namespace {

bool read(std::string_view source, EShLanguage stage, heddle::glsl::target target,
          heddle::ast::module& module, heddle::diagnostics& messages) {
  const heddle::glsl::shader shader(source, stage);
  if (!shader) {
    messages.append(shader.diagnostics());
    return false;
  }
  heddle::glsl::adapter host{shader.unit()};
  return heddle::glsl::import(host, module, messages, {.source = source, .target = target});
}

}  // namespace

std::string to_msl(std::string_view source, EShLanguage stage, heddle::diagnostics& messages) {
  heddle::ast::module module;
  if (!read(source, stage, heddle::glsl::target::metal, module, messages)) {
    return {};
  }
  heddle::msl::result metal = heddle::msl::translate(module);
  messages.append(metal.diagnostics);
  return std::move(metal.text);
}

std::string to_wgsl(std::string_view source, EShLanguage stage, heddle::diagnostics& messages) {
  heddle::ast::module module;
  if (!read(source, stage, heddle::glsl::target::portable, module, messages)) {
    return {};
  }
  // GLSL trusts that every invocation reaches a barrier. A browser wants proof.
  heddle::ast::adapter host{module};
  heddle::uniformity{}.run(host, messages);
  return messages.has_errors() ? "" : heddle::wgsl::emit(module, messages);
}

}  // namespace glslang_tests
