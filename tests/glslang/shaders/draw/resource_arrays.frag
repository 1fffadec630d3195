#version 450
layout(binding = 0) uniform sampler2D layers[3];
layout(binding = 1) uniform texture2D shadows[2];
layout(binding = 2) uniform sampler compare[2];
layout(binding = 3) buffer Counts { uint total; float values[]; } counts[2];
layout(binding = 4) uniform Choice { int which; } choice;
layout(input_attachment_index = 0, binding = 5) uniform subpassInput albedo;
layout(location = 0) in vec3 uv;
layout(location = 0) out vec4 colour;
void main() {
  int i = choice.which;
  colour = texture(layers[i], uv.xy) * texture(layers[2], uv.xy) * subpassLoad(albedo);
  colour.a = texture(sampler2DShadow(shadows[i], compare[i / 2]), uv);
  counts[i].values[atomicAdd(counts[1 - i].total, 1)] += counts[i].values.length();
}
