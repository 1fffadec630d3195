#version 450
layout(binding = 0) uniform sampler2DShadow sun;
layout(binding = 1) uniform sampler2DArrayShadow cascades;
layout(binding = 2) uniform samplerCubeShadow lamp;
layout(binding = 3) uniform samplerCubeArrayShadow lamps;
layout(binding = 4) uniform texture2D spot;
layout(binding = 5) uniform samplerShadow comparer;
layout(location = 0) in vec4 p;
layout(location = 0) out float lit;

void main() {
  lit = texture(sun, p.xyz) + textureProj(sun, p) + textureLod(sun, p.xyz, 0.0);
  lit += textureOffset(sun, p.xyz, ivec2(1, 0)) + textureGather(sun, p.xy, p.z).x;
  lit += texture(cascades, p) + texture(lamp, p) + texture(lamps, p, 0.5);
  lit += texture(sampler2DShadow(spot, comparer), p.xyz);
}
