#version 450
#extension GL_GOOGLE_include_directive : require
#include "arrays.glsl"
layout(binding = 1) uniform sampler2D pictures[NO_SIZE];
layout(binding = 2) uniform texture2D maps[NO_SIZE];
layout(binding = 3) uniform sampler samplers[NO_SIZE];
layout(binding = 12, rgba32f) uniform image2D canvases[NO_SIZE];
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int triangle;
layout(location = 0) out vec4 combined;
layout(location = 1) out vec4 chosen_texture;
layout(location = 2) out vec4 chosen_sampler;
#define MAP(index) texelFetch(sampler2D(maps[index], samplers[0]), ivec2(gl_FragCoord.yx), 0)
#define SAMPLER(index) textureLod(nonuniformEXT(sampler2D(maps[2], samplers[index])), uv - 0.5, 0)
vec4 shade(sampler2D picture) { return texture(picture, uv * 2 - 1); }
vec4 fetch(int index) { return CHOOSE(MAP, index); }
void main() {
  int column = int(gl_FragCoord.x);
  combined = shade(pictures[nonuniformEXT(triangle)]) - shade(pictures[2]) / 2;
  chosen_texture = fetch(column % 3);
  chosen_sampler = CHOOSE(SAMPLER, (column + triangle) % 3);
  imageStore(canvases[nonuniformEXT(triangle)], ivec2(gl_FragCoord.xy), combined);
}
