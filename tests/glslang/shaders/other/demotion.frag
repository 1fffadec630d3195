#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_control_flow_attributes : require
layout(location = 0) in float alpha;
layout(location = 0) out vec4 color;

void main() {
  const float limit = alpha * 0.5;
  [[flatten]] if (alpha < limit) demote;
  int i = 0;
  [[unroll]] while (i < 4) color[i++] = helperInvocationEXT() ? 0.0 : dFdx(alpha);
}
