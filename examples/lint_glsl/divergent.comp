#version 450
// A sum over a workgroup. The early return leaves some invocations out of the barrier.
layout(local_size_x = 64) in;
layout(binding = 0) buffer Values { uint count; float values[]; };
shared float partial[64];

void fold(uint lane, uint stride) {
  barrier();
  if (lane < stride) {
    partial[lane] += partial[lane + stride];
  }
}

void main() {
  uint lane = gl_LocalInvocationIndex;
  partial[lane] = values[gl_GlobalInvocationID.x];
  for (uint stride = 32; stride > 0; stride /= 2) {
    if (lane >= 2 * stride) {
      return;
    }
    fold(lane, stride);
  }
  values[gl_WorkGroupID.x] = partial[0];
}
