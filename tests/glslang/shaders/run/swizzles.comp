#version 450
// Swizzles as values and as places.
layout(std430, binding = 0) buffer Results { int words[64]; };

void swap(inout ivec2 v) { v = v.yx; }

void main() {
  ivec4 v = ivec4(words[1], words[2], words[3], words[4]);
  ivec4 list[2] = ivec4[](v, v.wzyx);
  int i = 0;
  v.zx = v.xy * 10;
  list[i++].yw += ivec2(i++, 7);
  v.wy++;
  swap(list[--i].xz);
  v.xyz.zy = i.xx + list[0].wzy.xz;
  v[i] -= v.ww[1];
  for (i = 0; i < 4; i++) {
    words[i] = v[i];
    words[4 + i] = list[0][i];
    words[8 + i] = list[1][i];
  }
}
