#version 450
// Jumps out of nested loops and switches.
layout(std430, binding = 0) buffer Results { int words[64]; };

int find(const int wanted) {
  for (int i = 0; i < 8; i++) {
    switch (uint(i)) {
      case 0u: continue;
      default: if (words[32 + i] == wanted) return i; break;
      case 5u: case 6u: { int j = 0; do { if (++j == 2) break; words[10]++; } while (true); }
      case 7u: words[11] += i;
    }
    words[12]++;
  }
  return -1;
}

void main() {
  words[0] = find(35);
  words[1] = find(0);
  for (int i = 0, j = 9; i < j; i++, j -= 2) {
    if (i == 1) continue;
    words[2] += i * j;
  }
}
