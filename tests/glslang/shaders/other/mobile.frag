#version 310 es
precision mediump float;
layout(input_attachment_index = 0, binding = 0) uniform lowp subpassInput previous;
layout(location = 0) in highp vec2 uv;
layout(location = 0) out lowp vec4 color;
mediump float fade = 0.5;
lowp float halve() { return fade *= 0.5; }

void main() {
  color = subpassLoad(previous) * (fade + halve()) + vec4(uv, halve(), halve());
}
