#version 450
#extension GL_EXT_spirv_intrinsics : require
spirv_instruction(id = 62) void store(spirv_by_reference int place, int value);
layout(binding = 0) buffer Results { int words[]; };

void main() {
  int i = 0;
  store(words[i++], i++ * 2);
}
