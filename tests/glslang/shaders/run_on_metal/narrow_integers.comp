#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require

struct Pair {
  u8vec3 colour;
  int16_t weight;
};

layout(binding = 0) buffer Data {
  uint words[40];
  uint16_t halves[6];
  int8_t bytes[4];
  i16vec3 triple;
  uint16_t after_triple;
  Pair pairs[3];
};

shared uint16_t tile[3];

int16_t twice(inout int16_t x) {
  x += x;
  return x--;
}

void main() {
  uint16_t big = uint16_t(words[1] + 65530u);
  int16_t least = int16_t(words[1] << 15);
  int8_t small = int8_t(words[3] * 41u);
  words[0] = big * big;
  words[1] = big + 9us;
  words[2] = uint(int(-least));
  words[3] = uint(int(least / int16_t(words[7])));
  words[4] = uint(int(small + small));
  words[5] = uint(int(least >> 3));
  words[6] = ~big;
  words[7] = big >> 2;
  words[8] = uint(big > 5us) + 2u * uint(least < 0s) + 4u * uint(big + 5us == 0us);
  words[9] = uint(int(abs(small + small))) + uint(min(big, 7us)) + uint(int(sign(least)));
  words[10] = pack32(u16vec2(big, words[10]));
  words[11] = pack32(unpack8(words[11] * 0x01020304u).wzyx);
  words[12] = uint(int(int16_t(float(words[12]) * -2.5)));
  words[13] = floatBitsToUint(float(least));
  words[14] = float16BitsToUint16(float16_t(words[14]));
  int16_t counter = 20000s;
  words[15] = uint(int(twice(counter)));
  words[16] = uint(int(counter));
  i16vec4 lanes = i16vec4(words[17], -2, 30000, -30000) * 3s;
  lanes.yz += i16vec2(least);
  lanes = clamp(lanes, i16vec4(-20000s), i16vec4(20000s));
  words[17] = pack32(u16vec2(lanes.xy));
  words[18] = pack32(u16vec2(lanes.zw));
  words[19] = words[20 + halves[1]] + (small > 0 ? big : 3us);
  uint8_t steps = uint8_t(250);
  while (steps != uint8_t(3)) {
    steps++;
    words[20]++;
  }
  tile[words[22] - 21u] = big;
  words[21] = tile[1];

  halves[1] = big;
  halves[2] <<= 11;
  bytes[1] = small;
  bytes[2]--;
  triple = lanes.xyz;
  after_triple++;
  pairs[1] = Pair(u8vec3(1, 2, big), least);
  pairs[2].colour.y = pairs[1].colour.z;
}
