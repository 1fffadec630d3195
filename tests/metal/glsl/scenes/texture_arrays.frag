#version 450
#extension GL_GOOGLE_include_directive : require
#include "arrays.glsl"
layout(binding = 1) uniform sampler2D pictures[3];
layout(binding = 2) uniform texture2D maps[3];
layout(binding = 3) uniform sampler samplers[3];
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int triangle;
layout(location = 0) out vec4 fixed_combined;
layout(location = 1) out vec4 fixed_separate;
layout(location = 2) out vec4 chosen_combined;
layout(location = 3) out vec4 chosen_texture;
layout(location = 4) out vec4 chosen_sampler;
layout(location = 5) out vec4 passed;
#define MAP(index) textureLod(sampler2D(maps[index], samplers[1]), uv, 1)
#define SAMPLER(index) texture(sampler2D(maps[0], samplers[index]), uv - 0.5)
vec4 shade(sampler2D picture) { return texture(picture, uv * 2); }
void main() {
  fixed_combined = texture(pictures[2], uv - 0.5) - texture(pictures[0], uv - 0.5);
  fixed_separate = texture(sampler2D(maps[1], samplers[2]), uv * 2 - 1);
  chosen_combined = texture(pictures[nonuniformEXT(triangle)], uv - 0.5);
  chosen_texture = CHOOSE(MAP, int(gl_FragCoord.x) % 3);
  chosen_sampler = CHOOSE(SAMPLER, triangle);
  passed = shade(pictures[nonuniformEXT((triangle + 1) % 3)]);
}
