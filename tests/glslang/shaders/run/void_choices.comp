#version 450
// A void ?: is the node that an `if` is.
layout(std430, binding = 0) buffer Results { int words[64]; };

void left() { words[0] = words[0] * 3 + 1; }
void right() { words[0] = words[0] * 3 + 2; }
void nothing() {}

void main() {
  words[1] > 0 ? left() : right();
  words[2] = (words[1] > 5 ? left() : right(), 7);
  for (int i = 0; i < 4; i++ % 2 == 0 ? left() : (i > 2 ? nothing() : right())) {}
  (left(), right());
}
