// Translates WGSL, or a module of the reference AST, to MSL.
//
//   auto metal = heddle::wgsl_to_msl(source, {.entry_point = "main"});
//
// To put passes of your own among the lowerings, see lower.hpp.
#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include <heddle/core/config.hpp>
#include <heddle/msl/options.hpp>
#include <heddle/msl/result.hpp>

namespace heddle::ast {
struct module;
}

namespace heddle::msl {

// Hears of each phase by name: "read", every pass, and "emit". Either function may be empty.
struct observer {
  std::function<void(std::string_view phase, ast::module&)> before{};
  std::function<void(std::string_view phase, ast::module&)> after{};
};

// Keeps its memory from one shader to the next. Each thread needs its own.
class compiler {
 public:
  HEDDLE_API compiler();
  HEDDLE_API compiler(compiler&&) noexcept;
  HEDDLE_API compiler& operator=(compiler&&) noexcept;
  HEDDLE_API ~compiler();

  // Reads WGSL, checks its uniformity and translates it. The result lasts until the next call.
  HEDDLE_API result& compile(std::string_view source, const options& settings = {},
                             const observer& watcher = {});

  // Lowers a valid module in place and prints it. The result lasts until the next call.
  HEDDLE_API result& translate(ast::module& tree, const options& settings = {},
                               const observer& watcher = {});

 private:
  struct state;
  std::unique_ptr<state> state_;
};

// Lowers a valid module in place and prints it.
HEDDLE_API result translate(ast::module& tree, const options& settings = {},
                            const observer& watcher = {});

}  // namespace heddle::msl

namespace heddle {

HEDDLE_API msl::result wgsl_to_msl(std::string_view source, const msl::options& settings = {});

}  // namespace heddle

#ifndef HEDDLE_SEPARATE_COMPILATION
#include <heddle/msl/detail/compiler_definitions.hpp>
#endif
