#version 450
// Invocations that cooperate through shared memory and atomics.
layout(local_size_x = 4, local_size_y = 2) in;
layout(std430, binding = 0) buffer Results { int words[64]; };

shared int partial[8];
shared uint total;

void main() {
  uint own = gl_LocalInvocationIndex;
  if (own == 0u) total = 0u;
  partial[own] = words[own] * int(gl_LocalInvocationID.y + gl_NumWorkGroups.x);
  memoryBarrierShared();
  barrier();
  for (uint reach = gl_WorkGroupSize.x; reach > 0u; reach >>= 1) {
    if (own < reach) partial[own] += partial[own + reach];
    barrier();
  }
  atomicAdd(total, gl_GlobalInvocationID.x + gl_WorkGroupID.x);
  atomicMax(words[20], partial[0] + int(own));
  atomicXor(words[21], 1 << own);
  groupMemoryBarrier();
  barrier();
  words[8 + own] = int(total);
  if (own == 7u) words[22] = atomicExchange(words[23], 5) + words[20];
  if (own == 1u) words[24] = atomicCompSwap(words[25], 25, 7) + atomicCompSwap(words[26], 0, 9);
}
