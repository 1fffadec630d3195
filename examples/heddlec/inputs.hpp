// What the name of an input says: its language, its stage, and the name of its output.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "settings.hpp"

namespace heddlec {

// The value of `--stage` as an extension, such as ".frag". Throws `failure` if it is no stage.
std::string extension_of_stage(std::string_view name);

// The stage of a GLSL input as an extension, or nothing for WGSL.
std::string glsl_stage(const settings& asked, const std::string& input);

// `blur` for blur.wgsl. GLSL keeps its stage, so that the shaders of one pipeline do not collide.
std::string output_stem(const settings& asked, const std::string& input);

// Throws `failure` for an input whose language is unclear, or does not fit the options.
void check_languages(const settings& asked);

// One rule of a dependency file, in the syntax of Make.
std::string dependency_rule(const std::string& output, const std::string& input,
                            std::span<const std::string> included);

}  // namespace heddlec
