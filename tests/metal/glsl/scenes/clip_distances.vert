#version 450
out float gl_ClipDistance[3];
layout(location = 0) out vec2 place;
void clip(int plane, float distance) { gl_ClipDistance[plane] = distance; }
void main() {
  int triangle = gl_VertexIndex / 3;
  place = vec2(gl_VertexIndex % 3 == 1, gl_VertexIndex % 3 == 2) * 4 - 1;
  gl_Position = vec4(place, 0.75 - 0.25 * triangle, 1);
  gl_ClipDistance[0] = place.x + 0.8 - 0.5 * triangle;
  clip(1 + triangle % 2, 0.55 - place.y);
  clip(2 - triangle % 2, 1.1 - place.x + place.y * triangle * 0.7);
}
