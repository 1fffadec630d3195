// Reads WGSL into the reference AST.
//
// The reader applies every rule that a browser applies when it creates a shader module, but for
// uniformity, which is a pass of its own. In the module that it makes, every name is resolved,
// every expression has a type, and each declaration stands before its uses.
#pragma once

#include <memory>
#include <string_view>

#include <heddle/ast/module.hpp>
#include <heddle/core/config.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/wgsl/limits.hpp>

namespace heddle::wgsl {

namespace detail::parsing {
struct workspace;
}  // namespace detail::parsing

// Keeps its working memory from one shader to the next, unless that was over 4 MiB of source. Use
// one for each thread.
class reader {
 public:
  HEDDLE_API reader();
  HEDDLE_API reader(reader&& other) noexcept;
  HEDDLE_API reader& operator=(reader&& other) noexcept;
  HEDDLE_API ~reader();

  // Replaces what `tree` holds, and returns whether the shader is valid. If it is not, `messages`
  // gains at least one error and `tree` has no root. `tree.source` views `source`.
  HEDDLE_API bool read(std::string_view source, ast::module& tree, diagnostics& messages,
                       const limits& bounds = {});

 private:
  std::unique_ptr<detail::parsing::workspace> memory_;
};

inline bool read(std::string_view source, ast::module& tree, diagnostics& messages,
                 const limits& bounds = {}) {
  return reader().read(source, tree, messages, bounds);
}

// WGSL text has no byte-order mark, but a file may, and a browser drops it when it fetches one.
// Pass a file's bytes through this before `read`.
constexpr std::string_view without_byte_order_mark(std::string_view file) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return file.starts_with(mark) ? file.substr(mark.size()) : file;
}

}  // namespace heddle::wgsl

#ifndef HEDDLE_SEPARATE_COMPILATION
#include <heddle/wgsl/detail/reader/read_module.hpp>
#endif
