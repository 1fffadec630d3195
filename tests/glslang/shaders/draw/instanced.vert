#version 450
layout(location = 0) in vec4 position;
layout(location = 1) in mat4 model;
layout(location = 0) out Varyings {
  noperspective vec2 screen;
  centroid vec4 color;
  float heights[2];
} result;
layout(push_constant) uniform Push { vec4 tint; float lift; } push;
layout(binding = 0) uniform sampler2D terrain;

void place(vec4 p) { gl_Position = model * p; }

void main() {
  result.heights[0] = texture(terrain, position.xz).r;
  result.heights[1] = textureLod(terrain, position.xz, 2.0).r;
  place(position + vec4(0, result.heights[0] * push.lift, 0, 0));
  result.screen = gl_Position.xy / gl_Position.w;
  result.color = push.tint;
}
