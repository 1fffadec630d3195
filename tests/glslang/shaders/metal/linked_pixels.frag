#version 450
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_ARB_shader_stencil_export : require
layout(early_fragment_tests) in;
layout(binding = 0, r32ui) coherent uniform uimage2D heads;
layout(binding = 1, r32i) uniform iimage2DArray counts;
layout(binding = 2) coherent buffer Nodes { uint count; uint next[]; };
layout(binding = 3) uniform sampler2DShadow shadow;
layout(binding = 4) uniform usampler2D ids;
layout(binding = 5) uniform sampler2D picture;
layout(location = 0) out vec4 colour;
void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  uint own = atomicAdd(count, 1);
  next[own] = imageAtomicExchange(heads, at, own);
  memoryBarrier();
  colour.x = imageAtomicCompSwap(counts, ivec3(at, 1), 0, 1) + imageAtomicMax(counts, ivec3(at, 0), 2);
  colour.y = textureGrad(shadow, vec3(gl_PointCoord, 1), vec2(0), gl_SamplePosition) +
             texture(shadow, colour.xyz, 1.0);
  colour.zw = texture(ids, colour.xy).xy + textureQueryLod(picture, colour.xy);
  while (colour.x > 0 && !gl_HelperInvocation) {
    demote;
  }
  gl_SampleMask[0] = gl_SampleMaskIn[0] & 3;
}
