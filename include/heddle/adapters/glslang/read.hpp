// Takes a parsed shader to the reference AST:
//
//   const heddle::glsl::shader shader(source, EShLangFragment);
//   heddle::glsl::read(shader, module, messages, {.target = heddle::glsl::target::metal});
#pragma once

#include <heddle/adapters/glslang/import.hpp>
#include <heddle/adapters/glslang/shader.hpp>

namespace heddle::glsl {

// Reports the shader's own errors, or else imports it. The shader must outlive the module, whose
// messages point into its files, and its tree is of no further use. `options.source` is ignored.
inline bool read(const shader& parsed, ast::module& module, diagnostics& messages,
                 import_options options = {}) {
  messages.append(parsed.diagnostics());
  if (!parsed) {
    return false;
  }
  options.source = parsed.source().text();
  adapter host{parsed.unit()};
  const bool succeeded = import(host, module, messages, options);
  module.source = parsed.source();
  return succeeded;
}

}  // namespace heddle::glsl
