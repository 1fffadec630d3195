#version 450
layout(constant_id = 0) const int shift = 1;
layout(constant_id = 1) const float scale = 1;
layout(constant_id = 9) const float not_given = 0.375;
const int doubled = shift * 2 + 1;
layout(location = 0) out vec3 values;
void main() {
  vec2 corner = vec2(gl_VertexIndex % 3 == 1, gl_VertexIndex % 3 == 2) * 2.6 - 1;
  gl_Position = vec4(corner * scale, not_given, 1);
  values = vec3(doubled, corner * shift);
}
