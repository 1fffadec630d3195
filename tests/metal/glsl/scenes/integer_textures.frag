#version 450
layout(binding = 5) uniform usampler2D ids;
layout(binding = 6) uniform isampler2DArray scores;
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int triangle;
layout(location = 0) out vec4 plain;
layout(location = 1) out vec4 minified;
layout(location = 2) out vec4 at_level;
layout(location = 3) out vec4 projected;
layout(location = 4) out vec4 layered;
layout(location = 5) out vec4 shifted;
layout(location = 6) out vec4 gathered;
// Small numbers, since floats are compared with a relative tolerance.
vec4 shown(uvec4 texel) { return vec4(texel % 251u); }
vec4 shown(ivec4 texel) { return vec4(texel >> 2); }
void main() {
  plain = shown(texture(ids, uv - 0.5));
  minified = shown(texture(ids, uv * 4));
  at_level = shown(textureLod(ids, uv * 2, triangle));
  projected = shown(textureProj(ids, vec3(uv * 4, 2)));
  layered = shown(texture(scores, vec3(uv, triangle * 0.7)));
  shifted = shown(textureLodOffset(scores, vec3(uv, 1), 1, ivec2(-1, 2)));
  gathered = shown(textureGather(scores, vec3(uv, triangle), 2));
}
