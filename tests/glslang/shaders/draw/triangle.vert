#version 450
layout(location = 0) out vec2 uv;
layout(location = 1) flat out int instance;
out gl_PerVertex { invariant vec4 gl_Position; };
const vec2 corners[3] = vec2[](vec2(-1, -1), vec2(3, -1), vec2(-1, 3));

void main() {
  uv = corners[gl_VertexIndex] * 0.5 + 0.5;
  instance = gl_InstanceIndex;
  gl_Position = vec4(corners[gl_VertexIndex], 0, 1);
}
