#version 450
layout(local_size_x_id = 0) in;
layout(constant_id = 1) const int count = 4;
const int doubled = count * 2;
layout(binding = 0) buffer Results { int words[]; };
shared int cache[doubled];
int own[count + 1];

void main() {
  const int half_count = count / 2;
  for (int i = 0; i < cache.length(); i++) cache[i] = own.length() + cache.length();
  own[half_count] = words[own.length()]++;
  words[gl_WorkGroupSize.x] = own[half_count] + words.length();
}
