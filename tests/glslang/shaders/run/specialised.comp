#version 450
// Specialisation constants, left at their defaults.
layout(std430, binding = 0) buffer Results { int words[64]; };

layout(constant_id = 3) const int count = 4;
layout(constant_id = 4) const bool doubles = true;
layout(constant_id = 5) const float scale = 0.5;

void main() {
  for (int i = 0; i < count + 1; i++) words[i] = int(float(words[i + 10]) * scale);
  words[8] = doubles ? words[9]++ * 2 : count;
}
