#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba8) readonly uniform image2D source;
layout(binding = 1, rgba16f) writeonly uniform image2DArray target;
layout(binding = 2, r32ui) uniform uimage3D counts;
layout(push_constant) uniform Push { int radius; layout(offset = 16) vec2 gain; };

void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(at, imageSize(source)))) return;
  vec4 sum = vec4(0);
  for (int x = -radius; x <= radius; x++) sum += imageLoad(source, at + ivec2(x, 0));
  imageStore(target, ivec3(at, imageSize(target).z - 1), sum * gain.xxxy);
  imageStore(counts, ivec3(at, 0), imageLoad(counts, ivec3(at, 0)) + 1u);
}
