#version 300 es
uniform float depth;
uniform vec3 tint;
uniform mat2 turn;
out vec2 place;
flat out vec3 shade;
void main() {
  place = vec2(gl_VertexID % 3 == 1, gl_VertexID % 3 == 2) * 4.0 - 1.0;
  gl_Position = vec4(place, depth, 1);
  place = turn * place;
  shade = tint;
}
