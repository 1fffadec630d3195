#version 300 es
precision highp float;
uniform float gain;
uniform float weights[2];
uniform sampler2D picture;
uniform mat3 mixer;
uniform vec2 origin;
in vec2 place;
flat in vec3 shade;
out vec4 colour;
void main() {
  colour = vec4(mixer * shade, dot(place - origin, vec2(weights[0], weights[1])));
  colour += gain * texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
}
