#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

layout(constant_id = 0) const int64_t bias = -5000000000l;

layout(binding = 0) buffer Data {
  uint words[8];
  uint64_t longs[20];
  i64vec3 triple;
  uint after_triple;
};

struct Seed {
  uint round;
  u64vec2 state;
};

const uint64_t primes[2] = uint64_t[](0x9E3779B97F4A7C15ul, 0xBF58476D1CE4E5B9ul);
const Seed first_seed = Seed(3u, u64vec2(1ul, 0xFFFFFFFFFFFFFFFFul));

uint64_t scramble(uint64_t x) {
  x = (x ^ (x >> 30)) * primes[words[1] & 1u];
  return x ^ (x >> words[5]);
}

void main() {
  const uint64_t top = uint64_t(words[1]) << 63;
  const int64_t least = int64_t(top);
  const int64_t largest = least - 1l;
  longs[0] = scramble(longs[0]);
  longs[1] = uint64_t(largest * int64_t(words[3]));
  longs[2] = (top + 7ul) / uint64_t(words[3]);
  longs[3] = (top + 7ul) % 10ul;
  longs[4] = uint64_t(least / int64_t(words[7]));
  longs[5] = uint64_t(largest % int64_t(words[6]));
  longs[6] = uint64_t(least >> 40) ^ (top >> 41);
  longs[7] = uint64_t(-least) + uint64_t(abs(bias)) + uint64_t(sign(least));
  longs[8] = max(top, 5ul) + uint64_t(min(least, 5l) / 4l);
  longs[9] = uint64_t(float(words[2]) * 6.0e18) + uint64_t(int64_t(float(words[3]) * -1.0e12));
  longs[10] = packUint2x32(unpackUint2x32(longs[10]).yx);
  longs[11] = uint64_t(int(words[4]) - 9);
  longs[12] = 0xFFFFFFFFFFFFFFFFul - words[2];
  longs[13] = uint64_t(0x8000000000000000l) | words[3];
  Seed seed = first_seed;
  seed.state += words[2];
  seed.state <<= seed.round;
  longs[14] = seed.state.x + seed.state.y;
  int64_t counter = largest;
  counter++;
  counter -= bias;
  longs[15] = uint64_t(counter);
  longs[16]++;
  triple = -i64vec3(least, bias, words[2]) / i64vec3(3l, -2l, words[1]) << 1;
  after_triple++;
  words[0] = uint(top > 1ul) + 2u * uint(least < 0l) + 4u * uint(all(lessThan(triple.xz, i64vec2(0))));
  words[2] = floatBitsToUint(float(top));
}
