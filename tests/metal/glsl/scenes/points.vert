#version 450
layout(binding = 4) buffer Seen { uint seen[]; };
layout(location = 0) out float shade;
void main() {
  int column = gl_VertexIndex % 3;
  int row = gl_VertexIndex / 3;
  vec2 centre = vec2(1.25 + 2.625 * column, 0.75 + 1.25 * row);
  gl_Position = vec4(centre / vec2(4, 2) - 1, 0.875 - gl_VertexIndex / 16.0, 1) * (1 + row);
  gl_PointSize = 1 + (gl_VertexIndex + row) % 3;
  shade = gl_VertexIndex;
  seen[gl_VertexIndex] = uint(gl_PointSize);
}
