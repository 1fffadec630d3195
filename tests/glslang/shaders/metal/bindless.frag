#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform sampler2D pictures[];
layout(binding = 1) uniform texture2D maps[];
layout(binding = 2) uniform sampler plain;
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int which;
layout(location = 0) out vec4 colour;
vec4 shade(sampler2D picture) { return texture(picture, uv); }
vec4 map(int index) { return textureLod(sampler2D(maps[index], plain), uv, 0); }
void main() { colour = shade(pictures[nonuniformEXT(which)]) * map(which + 1); }
