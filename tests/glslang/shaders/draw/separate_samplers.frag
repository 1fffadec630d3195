#version 450
layout(set = 1, binding = 0) uniform texture2D albedo;
layout(set = 1, binding = 1) uniform sampler smooth_filter;
layout(set = 2, binding = 0) uniform sampler2D detail;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

vec4 apart(texture2D t, sampler s, vec2 at) { return texture(sampler2D(t, s), at); }
vec4 together(sampler2D both, vec2 at) { return texture(both, at * 8.0); }

void main() {
  color = apart(albedo, smooth_filter, uv) * together(detail, uv);
  if (color.a < 0.5) color = texture(sampler2D(albedo, smooth_filter), uv.yx);
}
