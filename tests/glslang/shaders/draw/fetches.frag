#version 450
layout(binding = 0) uniform usampler2D ids;
layout(binding = 1) uniform sampler2DMS samples;
layout(binding = 2) uniform isampler2DArray layers;
layout(binding = 3) uniform sampler3D volume;
layout(location = 0) out uvec4 id;
layout(location = 1) out vec4 resolved;

void main() {
  ivec2 at = ivec2(gl_FragCoord.xy) % textureSize(ids, 0);
  id = texelFetch(ids, at, 0) + texelFetchOffset(ids, at, 1, ivec2(1, 0));
  id += uvec4(texelFetch(layers, ivec3(at, textureSize(layers, 0).z - 1), 0));
  resolved = texelFetch(volume, ivec3(at, 0), textureQueryLevels(volume) - 1);
  for (int i = 0; i < textureSamples(samples); i++) {
    resolved += texelFetch(samples, min(at, textureSize(samples) - 1), i);
  }
}
