// Completes a shader that is written for Shadertoy: one that has `mainImage`, and neither `main`
// nor `#version`. The names and types of the inputs are those that the site documents.
#pragma once

#include <string_view>

#include <heddle/adapters/glslang/detail/find_word.hpp>

namespace heddle::glsl::detail {

inline bool is_for_shadertoy(std::string_view text) {
  return text.find("#version") == text.npos && find_word(text, "mainImage") != text.npos &&
         find_word(text, "main") == text.npos;
}

// The shader's coordinates start at the lower left, and the target's at the upper left.
inline constexpr std::string_view shadertoy_preamble = R"(
precision highp float;
precision highp int;
uniform vec3 iResolution;
uniform float iTime, iTimeDelta, iFrameRate;
uniform int iFrame;
uniform float iChannelTime[4];
uniform vec3 iChannelResolution[4];
uniform vec4 iMouse, iDate;
uniform float iSampleRate;
uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;
out vec4 shadertoy_colour;
void mainImage(out vec4, in vec2);
void main() {
  mainImage(shadertoy_colour, vec2(gl_FragCoord.x, iResolution.y - gl_FragCoord.y));
}
)";

}  // namespace heddle::glsl::detail
