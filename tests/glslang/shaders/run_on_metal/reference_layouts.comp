#version 450
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require

struct Vertex {
  uvec3 position;
  uint id;
  uvec2 uv;
};

layout(buffer_reference, std430) buffer Aligned { Vertex vertices[]; };
layout(buffer_reference, std430, buffer_reference_align = 4) buffer Misaligned { Vertex vertices[]; };
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Tight {
  uvec4 first;
  Vertex vertex;
};
layout(buffer_reference, std140, row_major) buffer Padded {
  uint counts[2];
  mat2 turn;
};

layout(push_constant) uniform Start { uint64_t base; };
layout(binding = 0) buffer Data { uint words[]; };

void main() {
  Aligned aligned = Aligned(base);
  Misaligned misaligned = Misaligned(base + 68ul);
  Tight tight = Tight(base + 140ul);
  Padded padded = Padded(base + 192ul);
  aligned.vertices[words[1]] = misaligned.vertices[1];
  misaligned.vertices[0].position.zx += tight.first.yw;
  misaligned.vertices[1] = tight.vertex;
  tight.first = uvec4(aligned.vertices[0].position, padded.counts[1]);
  tight.vertex.uv *= 3u;
  padded.counts[words[1]] = 7u;
  padded.turn = mat2(1.0, 2.0, 3.0, 4.0);
  words[0] = uint(padded.turn[1].x);
}
