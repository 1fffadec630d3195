#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Results { dvec2 d; int64_t big; f16vec2 small; uint high, low, lock; };

void main() {
  d.x += d.y++ * double(big--);
  small = small.yx * float16_t(big++ > 0l ? d.x : d.y);
  umulExtended(uint(big), atomicCompSwap(lock, 0u, low++), high, low);
}
