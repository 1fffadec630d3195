#include "glslang/translate.hpp"

#include <utility>

#include <heddle/adapters/glslang/read.hpp>
#include <heddle/analysis/uniformity.hpp>
#include <heddle/ast/adapter.hpp>
#include <heddle/msl/compiler.hpp>
#include <heddle/wgsl/emitter.hpp>

namespace glslang_tests {

using namespace heddle;

std::string to_msl(std::string_view source, EShLanguage stage, diagnostics& messages) {
  const glsl::shader shader(source, stage);
  ast::module module;
  if (!glsl::read(shader, module, messages, {.target = glsl::target::metal})) {
    return {};
  }
  msl::result metal = msl::translate(module);
  messages.append(metal.diagnostics);
  return std::move(metal.text);
}

diagnostics complaints_of_checked_mode(std::string_view source, EShLanguage stage) {
  const glsl::shader shader(source, stage);
  ast::module module;
  diagnostics messages;
  if (glsl::read(shader, module, messages, {.target = glsl::target::metal})) {
    messages.append(msl::translate(module, {.checked = true}).diagnostics);
  }
  return messages;
}

std::string to_wgsl(std::string_view source, EShLanguage stage, diagnostics& messages) {
  const glsl::shader shader(source, stage);
  ast::module module;
  if (!glsl::read(shader, module, messages)) {
    return {};
  }
  // GLSL trusts that every invocation reaches a barrier. A browser wants proof.
  ast::adapter host{module};
  uniformity{}.run(host, messages);
  return messages.has_errors() ? "" : wgsl::emit(module, messages);
}

}  // namespace glslang_tests
