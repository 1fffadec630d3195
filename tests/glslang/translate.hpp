// Vulkan GLSL to MSL or WGSL, by way of glslang's tree.
#pragma once

#include <string>
#include <string_view>

#include <glslang/Public/ShaderLang.h>

#include <heddle/core/diagnostics.hpp>

namespace glslang_tests {

// After an error, each returns no text.
std::string to_msl(std::string_view source, EShLanguage stage, heddle::diagnostics& messages);
std::string to_wgsl(std::string_view source, EShLanguage stage, heddle::diagnostics& messages);

// With a check of the tree, and of each property, after every lowering.
heddle::diagnostics complaints_of_checked_mode(std::string_view source, EShLanguage stage);

}  // namespace glslang_tests
