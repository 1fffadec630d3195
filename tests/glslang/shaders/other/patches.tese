#version 450
layout(triangles, equal_spacing, ccw) in;

void main() {
  precise vec4 sum = vec4(0);
  for (int i = 0; i < gl_PatchVerticesIn && i < 3; ++i) sum += gl_TessCoord[i] * gl_in[i].gl_Position;
  gl_Position = sum;
  gl_ClipDistance[1] = gl_PointSize = sum.w;
}
