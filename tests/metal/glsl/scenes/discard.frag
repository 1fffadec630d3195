#version 450
// Nothing after a discard happens, though the loop would never end without it.
layout(binding = 4) buffer Marks { uint marks[96]; uint count; };
layout(binding = 10, r32ui) uniform uimage2D layers;
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int triangle;
layout(location = 2) flat in int first_word;
layout(location = 0) out vec4 slopes;
int steps_to_zero(int value) {
  int steps = 0;
  for (; value != 0; value -= 2) {
    if (value < 0) {
      discard;
    }
    steps++;
  }
  return steps;
}
void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  int own = first_word + at.y * 8 + at.x;
  float value = uv.x * uv.y * 64;
  slopes.xy = vec2(dFdxFine(value), dFdyFine(value));
  marks[own] = 1u;
  // Whole quads go here, so the others keep their derivatives.
  if (at.x / 2 == triangle) {
    discard;
  }
  slopes.zw = fwidthFine(uv * value);
  marks[own] += 2u * steps_to_zero(at.x + at.y);
  atomicAdd(count, 1u);
  imageAtomicAdd(layers, at, 1u << triangle);
  gl_FragDepth = 0.875 - 0.25 * triangle;
}
