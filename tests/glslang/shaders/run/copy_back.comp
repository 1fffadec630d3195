#version 450
// An inout argument that is a global, which the callee also names.
layout(std430, binding = 0) buffer Results { int words[64]; };

int shared_by_all = 5;
int other = words[3] * 2;
int twice(const int v) { other++; return v * 2; }
int late = twice(other + 0);
void update(inout int v) { shared_by_all = 100; other += v; v += 1; }
void fill(out ivec2 v, out int w) { v = ivec2(other, 2); w = late; }
ivec4 lanes = ivec4(0);

void main() {
  update(shared_by_all);
  fill(lanes.wy, lanes.x);
  words[0] = shared_by_all;
  words[1] = other;
  for (int i = 0; i < 4; ++i) words[2 + i] = lanes[i];
}
