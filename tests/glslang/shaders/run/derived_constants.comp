#version 450
layout(local_size_x_id = 4) in;
layout(std430, binding = 0) buffer Words { uint w[64]; };
layout(constant_id = 3) const int TAPS = 2;
layout(constant_id = 5) const uint STEP = 7;
layout(constant_id = 6) const bool WIDE = true;
const int WIDTH = WIDE ? 2 * TAPS + 1 : TAPS;
const uint STRIDE = STEP * gl_WorkGroupSize.x + 1;
const float weights[3] = float[](1, 4, 9);
shared uint tile[WIDTH + 2];

uint stride() {
  const uint twice = 2 * STRIDE;
  return twice;
}

void main() {
  uint own[WIDTH];
  for (int i = 0; i < own.length(); i++) {
    own[i] = uint(weights[i % 3]) + stride();
    tile[i + 2] = own[i] * w[i];
  }
  memoryBarrier();
  barrier();
  w[10] = own[WIDTH - 1] + tile[6];
  w[11] = tile.length();
}
