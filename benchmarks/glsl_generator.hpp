// A fragment shader in GLSL with any number of functions.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <heddle/core/diagnostics.hpp>

namespace benchmarks {

// Each `#` becomes the function's number.
inline constexpr std::string_view glsl_function = R"(
vec3 shade#(vec3 position, inout vec3 normal) {
  vec3 total = vec3(0.0);
  for (int i = 0; i < count; ++i) {
    vec3 to_light = lights[i].position.xyz - position;
    float distance = length(to_light);
    if (distance > lights[i].position.w) continue;
    float facing = max(dot(normal, to_light / distance), 0.0);
    total += lights[i].color.rgb * (facing > 0.5 ? facing : facing * facing) / (1.0 + distance);
    steps++;
  }
  switch (mode) {
    case 0: total *= texture(albedo, position.xy * #.0).rgb; break;
    default: normal = normalize(normal + total * float(steps++));
  }
  return total;
}
)";

inline std::string generated_glsl(std::int64_t functions) {
  std::string text = R"(#version 450
struct Light { vec4 position; vec4 color; };
layout(binding = 0) uniform Scene { Light lights[8]; int count; int mode; };
layout(binding = 1) uniform sampler2D albedo;
layout(location = 0) in vec3 world;
layout(location = 0) out vec3 color;
int steps = 0;
)";
  std::string calls;
  for (std::int64_t number = 0; number < functions; ++number) {
    for (const char letter : glsl_function) {
      text += letter == '#' ? std::to_string(number) : std::string(1, letter);
    }
    calls += heddle::concat("color += shade", number, "(world, normal);\n");
  }
  return heddle::concat(text, "void main() { vec3 normal = world;\n", calls, "}\n");
}

}  // namespace benchmarks
