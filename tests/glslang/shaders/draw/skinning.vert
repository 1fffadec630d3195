#version 450
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in uvec4 joints;
layout(location = 3) in vec4 weights;
layout(location = 0) out vec3 world_normal;
layout(set = 0, binding = 0) uniform Camera { mat4 view_projection; } camera;
layout(set = 1, binding = 0) readonly buffer Bones { mat4 bones[]; };

void main() {
  mat4 skin = mat4(0.0);
  for (int i = 0; i < 4; i++) skin += weights[i] * bones[joints[i]];
  world_normal = transpose(inverse(mat3(skin))) * normal;
  gl_Position = camera.view_projection * skin * vec4(position, 1.0);
}
