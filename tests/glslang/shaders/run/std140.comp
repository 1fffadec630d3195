#version 450
// std140 pads arrays, matrices and structs.
struct Small { int only; };
layout(std140, binding = 0) buffer Data {
  int head;
  int scalars[3];
  mat2 square;
  Small small;
  int after;
  ivec3 three;
  int tight;
  ivec2 pairs[2];
  bool flag;
  layout(offset = 240) int far;
} data;

void main() {
  int i = data.head + 1;
  data.scalars[i] = data.scalars[2] + 100;
  data.square[1] = vec2(1.0, 2.0);
  data.square[0][i] = 3.0;
  Small copy = data.small;
  data.after = copy.only + data.three.z;
  data.tight = data.pairs[i].y;
  data.flag = !data.flag;
  int all[3] = data.scalars;
  all[0] = -1;
  data.scalars = all;
  data.far = data.far * 2;
}
