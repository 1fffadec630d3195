#version 450
// The first triangle covers the target. The second is in front of it, and the third cuts both.
const vec3 corners[9] = vec3[](vec3(-1, -1, 0.5), vec3(3, -1, 0.5), vec3(-1, 3, 0.5),
                               vec3(-1, -1, 0.25), vec3(0.375, -1, 0.25), vec3(-0.5, 1, 0.25),
                               vec3(-0.75, 0.875, 0.8), vec3(1, 1, 0.4), vec3(0.625, -1, 0.1));
layout(location = 0) out vec2 uv;
layout(location = 1) flat out int triangle;
layout(location = 2) flat out int first_word;  // Of 32, one for each pixel.
void main() {
  gl_Position = vec4(corners[gl_VertexIndex], 1);
  // One texel of the first level to a pixel, and never on the edge of a texel.
  uv = gl_Position.xy * vec2(0.5, 0.25) + vec2(0.52, 0.27);
  triangle = gl_VertexIndex / 3;
  first_word = 32 * triangle;
}
