#version 450
layout(std430, binding = 0) buffer Words { uint w[64]; };
void main() {
  for (uint i = 0; i < 6; i++) {
    uint a = w[i + 1] * 0x9E3779B9u;
    uint b = ~w[i] * 0x85EBCA6Bu;
    umulExtended(a, b, w[8 + 4 * i], w[9 + 4 * i]);
    ivec2 high, low;
    imulExtended(ivec2(a, -1), ivec2(b), high, low);
    w[10 + 4 * i] = high.x + 3 * high.y;
    w[11 + 4 * i] = low.x ^ low.y;
  }
}
