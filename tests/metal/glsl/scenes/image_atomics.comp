#version 450
layout(local_size_x = 8) in;
layout(binding = 4) buffer Words { uint words[]; };
layout(binding = 10, r32ui) uniform uimage2D counts[3];
layout(binding = 11, r32i) uniform iimage2DArray scores;
int x = int(gl_LocalInvocationID.x);
uint kept = 0u;
void keep(uint old) { words[8u * kept++ + x] = old; }
void main() {
  uint value = uint(x * 250 - 900);
  keep(imageAtomicAdd(counts[0], ivec2(x, 0), value));
  keep(imageAtomicMin(counts[0], ivec2(x, 1), value));
  keep(imageAtomicMax(counts[0], ivec2(x, 2), value));
  keep(imageAtomicAnd(counts[0], ivec2(x, 3), value));
  keep(imageAtomicOr(counts[1], ivec2(x, 0), value));
  keep(imageAtomicXor(counts[1], ivec2(x, 1), value));
  keep(imageAtomicExchange(counts[1], ivec2(x, 2), value));
  // Every other comparison matches.
  keep(imageAtomicCompSwap(counts[1], ivec2(x, 2), value + x % 2, 7u));
  keep(imageAtomicAdd(scores, ivec3(x, 0, 1), 0x7fffffff));
  keep(imageAtomicMin(scores, ivec3(x, 1, x % 2), int(value)));
  keep(imageAtomicMax(scores, ivec3(x, 2, 1), int(value)));
  int seen = imageLoad(scores, ivec3(x, 3, 0)).x;
  keep(imageAtomicCompSwap(scores, ivec3(x, 3, 0), seen + x % 2, -5));
  keep(imageLoad(scores, ivec3(x, 3, 0)).x);
  // Invocations meet at these, in any order.
  imageAtomicAdd(counts[2], ivec2(x / 4, 0), value);
  imageAtomicMin(scores, ivec3(0), int(value));
}
