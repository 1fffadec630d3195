#version 450
layout(location = 0) in float shade;
layout(location = 0) out vec4 colour;
void main() { colour = vec4(gl_PointCoord, shade, gl_FragCoord.w); }
