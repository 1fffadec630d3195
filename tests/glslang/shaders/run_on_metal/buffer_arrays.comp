#version 450
#extension GL_EXT_nonuniform_qualifier : require

layout(binding = 0) buffer Data { uint words[64]; };
layout(binding = 1) buffer Part {
  uint count;
  uvec2 pairs[];
} parts[];

uint total(uint part) {
  uint sum = 0u;
  for (int i = 0; i < parts[part].pairs.length(); i++) {
    sum += parts[part].pairs[i].y;
  }
  return sum;
}

void main() {
  const uint last = words[3];
  parts[0].pairs[words[2]] = uvec2(total(last), total(last - 1u));
  parts[last].pairs[1].yx = parts[1].pairs[last];
  parts[2].count = atomicAdd(parts[last - 2u].count, 4u);
  parts[last].count = parts[1].pairs.length();
}
