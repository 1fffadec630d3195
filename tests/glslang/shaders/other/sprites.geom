#version 450
layout(points) in;
layout(triangle_strip, max_vertices = 4) out;
layout(location = 0) in float size[];
layout(location = 0) out vec2 uv;

void main() {
  int corner = 0;
  do {
    uv = vec2(corner & 1, corner >> 1);
    gl_Position = gl_in[0].gl_Position + vec4(uv * size[0], 0, 0);
    EmitVertex();
  } while (++corner < 4);
  EndPrimitive();
}
