#version 450
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
layout(local_size_x = 64) in;
layout(binding = 0) buffer Sums { uint total; uint offsets[]; };

void main() {
  uint own = offsets[gl_GlobalInvocationID.x];
  uint sum = subgroupAdd(own), start = 0u;
  if (subgroupElect()) start = atomicAdd(total, sum);
  start = subgroupBroadcastFirst(start) + subgroupExclusiveAdd(own);
  offsets[gl_GlobalInvocationID.x] = subgroupShuffle(start, gl_SubgroupInvocationID);
}
