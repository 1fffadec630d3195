#version 450
// The common built-ins on floats, rounded so that their last bits do not matter.
layout(std430, binding = 0) buffer Results { int words[64]; };

int at = 0;
void put(const float v) { words[at++] = int(round(v * 64.0)); }
void put(const vec2 v) { put(v.x); put(v.y); }

void main() {
  float x = float(words[63] - 60) * 0.25, whole;
  vec2 v = vec2(x, -2.5);
  int exponent;
  put(mod(v, 2.0));
  put(mix(v, v.yx, x));
  put(mix(v, v.yx, lessThan(v, vec2(0.0))));
  put(clamp(v, -1.0, 0.5) + step(0.0, v) + smoothstep(0.0, 1.5, v));
  put(floor(v) + ceil(v) * 8.0 + trunc(v) * 64.0 + fract(v) + roundEven(v));
  put(modf(v.y, whole));
  put(whole);
  put(frexp(x * 32.0, exponent));
  put(ldexp(x, exponent));
  put(sin(x) + cos(x) + atan(x) + atan(x, v.y) + exp2(x) + log(x) + pow(x, 2.0));
  put(inversesqrt(x) + sqrt(x) + degrees(x) + fma(x, x, x));
  put(normalize(v) + reflect(v, vec2(0.0, 1.0)) + faceforward(v, v, v));
  put(refract(normalize(v), vec2(0.0, 1.0), x));
  put(length(v) + distance(v, v.yx) + dot(v, v) + cross(v.xyx, v.yyx).x);
  put(normalize(-x) + dot(x, x) + reflect(x, 1.0) * 4.0 + faceforward(x, x, -x) * 16.0);
  put(refract(-x, 1.0, x));
  put(float(any(equal(v, vec2(x)))) + 2.0 * float(all(not(greaterThanEqual(v, v.yx)))));
  float counter = x;
  put(counter++ + --counter);
}
