#version 450
layout(binding = 0) uniform sampler1D ramp;
layout(binding = 1) uniform sampler2D plain;
layout(binding = 2) uniform sampler2DArray layers;
layout(binding = 3) uniform sampler3D volume;
layout(binding = 4) uniform samplerCube sky;
layout(binding = 5) uniform samplerCubeArray probes;
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 color;

void main() {
  color = texture(ramp, p.x) + texture(plain, p.xy) + texture(layers, p.xyz, 0.5);
  color += textureLod(volume, p.xyz, 1.0) + texture(sky, p.xyz) + texture(probes, p);
  color += textureOffset(plain, p.xy, ivec2(1, -1)) + textureOffset(plain, p.xy, ivec2(1), 2.0);
  color += textureProj(plain, p) + textureProj(plain, p.xyz) + textureProjLod(volume, p, 0.0);
  color += textureGrad(sky, p.xyz, dFdx(p.xyz), dFdy(p.xyz));
  color += textureGradOffset(layers, p.xyz, p.xy, p.zw, ivec2(2));
  color += textureGather(plain, p.xy) + textureGatherOffset(layers, p.xyz, ivec2(1), 2);
}
