#version 450
layout(binding = 7) uniform sampler2DShadow flat_map;
layout(binding = 8) uniform sampler2DArrayShadow cascades;
layout(binding = 9) uniform samplerCubeShadow cube;
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int triangle;
layout(location = 0) out vec4 with_level;
layout(location = 1) out vec4 with_bias;
layout(location = 2) out vec4 with_gradients;
layout(location = 3) out vec4 other_shapes;
void main() {
  vec3 at = vec3(uv, 0.3 + uv.x * 0.41);
  vec4 projected = vec4(at, 1) * 2;
  const ivec2 offset = ivec2(1, -2);
  with_level = vec4(textureLod(flat_map, at, triangle), textureLod(flat_map, at, 0),
                    textureLodOffset(flat_map, at, 1, offset),
                    textureProjLod(flat_map, projected, 2));
  with_bias = vec4(texture(flat_map, at, triangle), texture(flat_map, at * vec3(4, 4, 1), -1),
                   textureOffset(flat_map, at, offset, 1), textureProj(flat_map, projected, 1));
  vec2 across = vec2(1 << triangle, 0) / 8;
  vec2 down = vec2(0, 0.25);
  with_gradients = vec4(textureGrad(flat_map, at, across, down),
                        textureGrad(flat_map, at, down / 2, across),
                        textureGradOffset(flat_map, at, across, down, offset),
                        textureProjGrad(flat_map, projected, across, down));
  vec4 layered = vec4(uv, triangle % 2, at.z);
  vec4 direction = vec4(1, uv * 2 - vec2(1, 0.5), at.z);
  other_shapes = vec4(textureGrad(cascades, layered, across, down),
                      textureGradOffset(cascades, layered, across, down, offset),
                      texture(cube, direction, triangle),
                      textureGrad(cube, direction, vec3(0, 2 * across), vec3(0, 2 * down)));
}
