// What to tell someone whose shader is written for a preprocessor or for one engine's WGSL.
#pragma once

#include <string_view>

namespace heddle::wgsl::detail::parsing {

// `line` starts with `#`.
constexpr std::string_view explain_directive(std::string_view line) {
  if (line.starts_with("#version") || line.starts_with("#extension")) {
    return "this is a directive of GLSL, but the source is being read as WGSL";
  }
  if (line.starts_with("#include") || line.starts_with("#import")) {
    return "WGSL has no preprocessor, so it cannot include a file; join the files first, with the "
           "tool that this shader was written for";
  }
  if (line.starts_with("#define") || line.starts_with("#if")) {
    return "WGSL has no preprocessor; expand the macros first, or use 'const' and 'override'";
  }
  return "unexpected character '#': WGSL has no preprocessor";
}

inline constexpr std::string_view import_explanation =
    "WGSL has no 'import', which is an extension such as WESL's; link the modules into one file "
    "first";

// Empty unless the name is known from elsewhere.
constexpr std::string_view explain_unknown_name(std::string_view name) {
  if (name == "push_constant") {
    return "; in standard WGSL a push constant is a 'var<immediate>'";
  }
  return name == "binding_array" ? "; standard WGSL has no arrays of textures or samplers" : "";
}

}  // namespace heddle::wgsl::detail::parsing
