#version 450
layout(binding = 0) uniform sampler2D pictures[1024];
layout(binding = 1) uniform texture2D maps[200];
layout(binding = 2) uniform sampler samplers[2];
layout(binding = 3) uniform Material { vec4 tint; } materials[40];
layout(location = 0) flat in int index;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() {
  colour = texture(pictures[index], uv) + texture(pictures[pictures.length() - 1], uv);
  colour += texture(sampler2D(maps[index], samplers[index & 1]), uv) * materials[index].tint;
}
