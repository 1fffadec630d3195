#version 450
// glslang wraps a call whose out argument needs converting in a comma.
layout(std430, binding = 0) buffer Results { int words[64]; };

int produce(out int v) { v = words[9]; return 3; }
void produce_only(out int v) { v = words[8]; }

void main() {
  float f;
  uint u;
  words[0] = produce(f) + 1;
  produce_only(u);
  words[1] = int(f * 2.0) + int(u);
}
