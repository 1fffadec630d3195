#version 450
// Integer operators, with the mixes of operands that WGSL lacks.
layout(std430, binding = 0) buffer Results { int words[64]; };

void main() {
  int a = words[13], b = words[5];
  uint u = uint(words[7]);
  ivec3 v = ivec3(a, b, -a);
  uvec2 w = uvec2(u, 0xF0000001u);
  words[0] = a / b + a % b + (a << b) + (-a >> 1) + (a << u) + (~a & 0xFF) + (a ^ b | 64);
  words[1] = int(-u + (u << b) + a);
  v = (v << 2) + (v & 6) - (20 / abs(v)) + (v >> ivec3(1, 2, 3));
  w >>= 1;
  w |= 8u;
  words[2] = v.x + v.y * 100 + v.z * 10000;
  words[3] = int(w.x ^ w.y);
  words[4] = int(v == ivec3(0)) + 2 * int(w != uvec2(1u)) + 4 * int(a > b ^^ u > 3u);
  words[5] = 2147483647 + a;
  words[6] = -2147483648 / b;
  words[7] = min(v, 3).y + max(v, ivec3(b)).z + clamp(v, -4, 9).x + sign(-a);
}
