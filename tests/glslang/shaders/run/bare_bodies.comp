#version 450
// Bodies that are bare, empty or missing.
layout(std430, binding = 0) buffer Results { int words[64]; };

int next() { return words[63]--; }
void ignore(int, float) {}

void main() {
  while (next() > 60);
  for (; next() > 55;) {}
  if (next() > 0) {} else words[0] = 1;
  if (next() < 0); else if (next() > 0) words[1] = next() - next();
  do ; while (next() > 45);
  for (;;) if (next() < 40) break;
  switch (next()) {}
  while (bool more = next() > 35) words[2] += int(more);
  ignore(next(), 1.0);
}
