// A GLSL shader that glslang has parsed. The driver sees none of glslang's headers through this.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <heddle/core/source_map.hpp>

#include "passes.hpp"
#include "settings.hpp"

namespace heddlec {

class glsl_input {
 public:
  virtual ~glsl_input() = default;

  // The shader's text and that of the files that it includes, to which all locations refer.
  virtual heddle::source_map source() const = 0;
  virtual std::span<const std::string> included_files() const = 0;

  // The rest need a shader that has no errors.
  virtual void import(heddle::ast::module& tree, heddle::diagnostics& messages) = 0;
  virtual heddle::glsl::adapter& host() = 0;
  virtual void check(property_set held, heddle::diagnostics& messages) = 0;
  virtual std::string to_spirv() const = 0;
};

// Throws `failure` if heddlec was built without glslang.
std::unique_ptr<glsl_input> parse_glsl(std::string_view text, const std::string& input,
                                       const settings& asked, heddle::diagnostics& messages);

}  // namespace heddlec
