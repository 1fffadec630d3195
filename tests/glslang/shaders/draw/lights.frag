#version 450
struct Light { vec3 position; float range; vec3 color; bool casts_shadow; };
layout(binding = 0) uniform Scene { Light lights[4]; float falloff[4]; mat2 twist; int count; };
layout(location = 0) in vec3 world;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec4 color;

vec3 shade(Light light, vec3 n) {
  vec3 to_light = light.position - world;
  float fade = 1.0 - smoothstep(0.0, light.range, length(to_light));
  return light.casts_shadow ? vec3(0) : light.color * max(dot(n, normalize(to_light)), 0.0) * fade;
}

void main() {
  vec3 n = gl_FrontFacing ? normal : -normal;
  n.xy = twist * n.xy;
  color = vec4(0, 0, 0, 1);
  for (int i = 0; i < count; ++i) color.rgb += shade(lights[i], n) * falloff[i];
}
