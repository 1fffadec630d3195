#version 450
#extension GL_EXT_shader_image_load_formatted : require
layout(local_size_x = 8, local_size_y = 4) in;
layout(binding = 10) writeonly uniform uimage2D ids;
layout(binding = 11) uniform iimage2DArray scores;
layout(binding = 12) uniform image2D canvases[3];
void main() {
  ivec2 at = ivec2(gl_LocalInvocationID.xy);
  imageStore(ids, at, uvec4(at.x - at.y * imageSize(ids).x));
  ivec4 score = imageLoad(scores, ivec3(at, 0));
  imageStore(scores, ivec3(at, 1), ivec4(score.x * imageSize(scores).z));
  imageStore(canvases[1], at, imageLoad(canvases[0], ivec2(7, 3) - at).wzyx + score);
  imageStore(canvases[2], at, imageLoad(canvases[2], at) * 2);
}
