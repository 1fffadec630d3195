#version 450
#include <pixels.glsl>
layout(local_size_x = WIDTH) in;
void main() {
  uint at = gl_GlobalInvocationID.x;
  pixels.all[2 * at] = 0.5 * (pixels.all[2 * at] + pixels.all[2 * at + 1]);
}
