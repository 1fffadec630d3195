#version 450
layout(location = 0) out vec4 colour;
void main() {
  int steps = int(gl_FragCoord.x);
  if (steps % 2 == 1) {
    discard;
  }
  colour = vec4(0);
  for (; steps != 0; steps -= 2) {
    colour.x += 1;
  }
}
