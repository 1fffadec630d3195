#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D textures[];
layout(binding = 1) uniform Material { vec4 tint; } materials[4];
layout(location = 0) flat in int first;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec4 color;
vec4 read(sampler2D from, const int step) { return texture(from, uv * step); }

void main() {
  int i = first;
  color = read(textures[nonuniformEXT(i++)], i++) * materials[i++ & 3].tint;
  color += texture(textures[nonuniformEXT(i)], interpolateAtOffset(uv, vec2(i++)));
}
