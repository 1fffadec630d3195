#version 450
layout(binding = 4) buffer Tickets { uint tickets[]; };
layout(location = 2) flat in int first_word;
layout(location = 0) out vec4 colour;
void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  if (at.x == 0) {
    discard;
  }
  while (atomicAdd(tickets[first_word + at.y * 8 + at.x], 1u) % 4u != 3u) {
  }
  colour = vec4(1);
}
