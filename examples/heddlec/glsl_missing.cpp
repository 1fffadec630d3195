// Takes the place of glsl_input.cpp where glslang is not installed.
#include "glsl_input.hpp"

std::unique_ptr<heddlec::glsl_input> heddlec::parse_glsl(std::string_view /*text*/,
                                                         const std::string& input,
                                                         const settings& /*asked*/,
                                                         heddle::diagnostics& /*messages*/) {
  throw failure(
      heddle::concat("'", input, "' is GLSL, and this heddlec was built without glslang"));
}
