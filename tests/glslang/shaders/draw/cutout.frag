#version 450
layout(location = 0) sample in vec2 uv;
layout(location = 1) flat in int mode;
layout(location = 0) out vec4 color;

void cut(float alpha) { if (alpha < 0.1) discard; }

void main() {
  float edge = fwidth(uv.x) + dFdxFine(uv.y) + dFdyCoarse(uv.y);
  cut(edge);
  gl_FragDepth = gl_FragCoord.z + edge;
  color = vec4(gl_SampleID);
  if (mode == 1) return;
  color.a = 1.0;
}
