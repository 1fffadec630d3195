#version 450
// A hidden fragment stores nothing, and one that is discarded still writes its own depth.
layout(early_fragment_tests) in;
layout(binding = 4) buffer Marks { uint marks[]; };
layout(location = 1) flat in int triangle;
layout(location = 2) flat in int first_word;
layout(location = 0) out vec4 colour;
void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  marks[first_word + at.y * 8 + at.x] = 1u;
  if (triangle == 1 && at.y == 2) {
    discard;
  }
  colour = vec4(triangle + 1);
  gl_FragDepth = 0.125;
}
