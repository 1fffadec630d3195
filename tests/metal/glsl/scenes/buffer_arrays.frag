#version 450
#extension GL_EXT_nonuniform_qualifier : require
layout(binding = 0) uniform Light { vec4 tint; mat2 turn; float steps[4]; } lights[3];
layout(binding = 4) buffer Tally { uint total; uint words[]; } tallies[3];
layout(binding = 12, rgba32f) uniform image2D canvases[3];
layout(location = 0) in vec2 uv;
layout(location = 1) flat in int triangle;
layout(location = 0) out vec4 fixed_light;
layout(location = 1) out vec4 chosen_light;
layout(location = 2) out vec4 chosen_tally;
void main() {
  ivec2 at = ivec2(gl_FragCoord.xy);
  int pixel = at.y * 8 + at.x;
  fixed_light = lights[2].tint - lights[1].tint;
  int light = (triangle + 1) % 3;
  chosen_light = vec4(lights[nonuniformEXT(light)].turn * uv,
                      lights[nonuniformEXT(light)].steps[at.y], lights[0].steps[triangle]);
  int next = triangle;
  tallies[nonuniformEXT(next++)].words[pixel] += 7u;
  atomicAdd(tallies[nonuniformEXT(2 - triangle)].total, uint(pixel));
  chosen_tally = vec4(tallies[nonuniformEXT(light)].words[64 + pixel] & 255u,
                      tallies[nonuniformEXT(light)].words.length(),
                      tallies[1].words[99] & 255u, next);
  imageStore(canvases[nonuniformEXT(triangle)], at, chosen_light);
}
