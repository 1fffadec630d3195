#version 460
#extension GL_EXT_multiview : require
#extension GL_ARB_shader_viewport_layer_array : require
layout(binding = 0) buffer Seen { uint seen[]; };
layout(location = 0) in vec4 star;
void main() {
  gl_Position = star;
  gl_PointSize = star.w;
  gl_ClipDistance[1] = gl_ClipDistance[0] = star.y;
  gl_Layer = gl_ViewIndex;
  seen[gl_VertexIndex - gl_BaseVertex] = gl_BaseInstance;
}
