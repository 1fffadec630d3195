#version 450
// Side effects in operands, ?:, commas, inout, do-while and fallthrough.
layout(std430, binding = 0) buffer Results { int words[64]; };

int x = 1;
int calls = 0;
int set_x(const int value) { x = value; return ++calls; }
int pair(const int a, const int b) { return a * 10 + b; }
int bump(inout int v) { return v += 2; }
void give(out int v, const int value) { v = value; }

void main() {
  int i = words[2];
  words[0] = x + set_x(7);
  words[1] = pair(i, i++);
  words[i] = bump(i);
  give(words[i], i++ * 100);
  x += set_x(20);
  words[6] = x;
  words[7] = i > 5 ? set_x(3) : set_x(4);
  words[8] = (set_x(9), i--, x + i);
  words[9] = int(i == 0 && set_x(11) > 0) + int(i == 5 || set_x(12) > 0) + x;
  int sum = 0;
  do {
    if (i == 7) continue;
    sum += i;
  } while (bump(i) < 12);
  words[10] = sum;
  for (int n = 0; n++ < 4; calls++) {
    switch (n + set_x(n) * 0) {
      case 1: sum = 1;
      case 2: sum += x++ * 10; break;
      default: sum += 100;
      case 4: sum *= 2;
    }
    words[10 + n] = sum;
  }
  words[15] = calls;
}
