#version 450
layout(location = 0) out vec4 colour;
void cut(int steps) {
  if (steps < 0) {
    discard;
  }
}
void main() {
  colour = vec4(0);
  for (int steps = int(gl_FragCoord.x); steps != 0; steps -= 2) {
    cut(steps);
    colour.x += 1;
  }
}
