#version 450
struct Light { vec3 direction; float gains[2]; };
layout(push_constant) uniform Push {
  int chosen;
  float weights[2][3];
  Light lights[2];
  layout(row_major) mat2 turns[2];
} push;
layout(location = 0) out vec4 colour;

void main() {
  Light light = push.lights[push.chosen];
  float row[3] = push.weights[1];
  colour = vec4(light.direction * light.gains[1], row[push.chosen] + push.weights[push.chosen][2]);
  colour.xy += push.turns[push.chosen][push.chosen];
}
