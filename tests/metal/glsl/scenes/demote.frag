#version 450
#extension GL_EXT_demote_to_helper_invocation : require
// A demoted invocation stores nothing more, but still gives its neighbours their derivatives.
layout(binding = 1) uniform sampler2D picture;
layout(binding = 4) buffer Marks { uint marks[96]; uint count; };
layout(binding = 10, r32ui) uniform uimage2D layers;
layout(binding = 12, rgba32f) uniform image2D canvas;
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int triangle;
layout(location = 2) flat in int first_word;
layout(location = 0) out vec4 slopes;
layout(location = 1) out vec4 colour;
void cut(ivec2 at) {
  if ((at.x + at.y + triangle) % 3 == 0) {
    demote;
  }
}
void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  int own = first_word + at.y * 8 + at.x;
  marks[own] = 1u;
  cut(at);
  marks[own] += 2u;
  atomicAdd(count, 1u);
  imageAtomicAdd(layers, at, 1u << triangle);
  if (triangle == 0) {
    imageStore(canvas, at, vec4(uv, 2, 3));
  }
  float value = uv.x * uv.y * 64;
  // Mesa clips the first triangle into several, with more helpers along each cut.
  float is_helper = float(triangle > 0 && helperInvocationEXT());
  slopes = vec4(dFdxFine(value), dFdyFine(value), dFdxFine(is_helper), dFdyFine(is_helper));
  colour = texture(picture, uv * 2);
}
