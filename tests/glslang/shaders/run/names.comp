#version 450
// Overloads, shadowing, and names that other languages reserve.
layout(std430, binding = 0) buffer Results { int words[64]; };

int fn = 1, let = 2;
int a(const int device) { return device + fn; }
int a(const uint kernel) { return int(kernel) * let; }
int b(const int var) { int b = var; { int b = b + 1; fn = b; } return b; }
int never_called() { return a(1) + a(1u); }
int later(int);

void main() {
  int select = a(words[3]), array = a(uint(words[4]));
  words[0] = b(select) + array;
  words[1] = later(fn);
}

int later(int loop) { while (loop < 20) loop += let; return loop; }
