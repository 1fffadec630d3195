// Prints a module of the reference AST as WGSL.
//
// The text keeps the module's names, constant expressions and loop forms, and has parentheses only
// where WGSL needs them. Reading it and printing it again gives the same text. A name changes only
// if WGSL reserves it, or if it would capture another name that the text needs.
#pragma once

#include <string>

#include <heddle/ast/module.hpp>
#include <heddle/core/config.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/wgsl/limits.hpp>

namespace heddle::wgsl {

struct emit_options {
  // Leaves out blank space and shortens names, but for those of entry points and of overrides
  // without an `@id`.
  bool minify = false;
  // What the reader of the text takes. Those on nesting and on the lengths of lists apply.
  wgsl::limits limits{};
};

// What WGSL cannot say, or what passes a limit, is a located error, and the text is then empty.
HEDDLE_API std::string emit(const ast::module& tree, diagnostics& messages,
                            const emit_options& options = {});

}  // namespace heddle::wgsl

#ifndef HEDDLE_SEPARATE_COMPILATION
#include <heddle/wgsl/detail/emitter/emit.hpp>
#endif
