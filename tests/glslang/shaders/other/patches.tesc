#version 450
layout(vertices = 3) out;
layout(location = 0) patch out float level;

void main() {
  gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
  barrier();
  int i = 0;
  while (i < 3) gl_TessLevelOuter[i++] = level = distance(gl_out[0].gl_Position, vec4(i));
  gl_TessLevelInner[0] = level;
}
