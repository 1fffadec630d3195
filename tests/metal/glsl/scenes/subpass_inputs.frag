#version 450
layout(binding = 13, input_attachment_index = 0) uniform subpassInput albedo;
layout(binding = 14, input_attachment_index = 1) uniform usubpassInput ids;
layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 id;
vec4 low_bits() { return vec4(subpassLoad(ids) & 1023u); }
void main() {
  colour = subpassLoad(albedo);
  id = low_bits();
}
