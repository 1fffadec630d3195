#version 450
// The built-ins on bits.
layout(std430, binding = 0) buffer Results { int words[64]; };

void main() {
  int a = words[44] << 8;
  uint u = uint(-words[3]), carry, borrow;
  words[0] = bitCount(a) + bitCount(uvec2(u, 1u)).x * 100;
  words[1] = findLSB(a) + findMSB(a) * 100 + findMSB(u) * 10000;
  words[2] = findLSB(u - u) + findMSB(-a);
  words[3] = bitfieldExtract(a, 9, words[5]);
  words[4] = int(bitfieldInsert(u, 2u, words[4], 8));
  words[5] = bitfieldReverse(a);
  words[6] = int(uaddCarry(u, 9u, carry));
  words[7] = int(usubBorrow(carry, u, borrow));
  words[8] = int(carry + 2u * borrow);
  words[9] = floatBitsToInt(uintBitsToFloat(0x3F800000u + uint(a)) * 2.0);
  vec4 color = vec4(words[10] - 10, 1.0, 0.2, 0.6);
  words[10] = int(packUnorm4x8(color));
  words[11] = int(packHalf2x16(unpackHalf2x16(0x3C004000u + uint(words[11])).yx));
  words[12] = int(packSnorm2x16(unpackSnorm2x16(uint(a))));
  vec3 edges = uintBitsToFloat(uvec3(0x7FC00000u, 0xFF800000u, 0x7F7FFFFFu) + u + 3u);
  ivec3 kinds = ivec3(isnan(edges)) + 2 * ivec3(isinf(edges));
  words[13] = kinds.x + kinds.y * 10 + kinds.z * 100;
}
