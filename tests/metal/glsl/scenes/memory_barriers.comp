#version 450
layout(local_size_x = 8, local_size_y = 4) in;
layout(binding = 4) coherent buffer Words { uint words[]; };
layout(binding = 10, r32ui) coherent uniform uimage2D board;
shared uint notes[32];
void main() {
  uint own = gl_LocalInvocationIndex;
  ivec2 at = ivec2(gl_LocalInvocationID.xy);
  // Fences with no barrier beside them, between one invocation's own accesses.
  words[own] = own * 3u;
  memoryBarrierBuffer();
  imageStore(board, at, uvec4(words[own] + 1u));
  memoryBarrierImage();
  notes[own] = imageLoad(board, at).x * 5u;
  memoryBarrierShared();
  words[32u + own] = notes[own];
  groupMemoryBarrier();
  imageStore(board, at, uvec4(words[32u + own] + 2u));
  memoryBarrier();
  words[own] += 4u;

  memoryBarrier();
  barrier();
  words[64u + own] = notes[31u - own] + words[own ^ 1u];
  words[96u + own] = imageLoad(board, ivec2(7, 3) - at).x;
}
