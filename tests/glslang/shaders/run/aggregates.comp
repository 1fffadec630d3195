#version 450
// Structs and arrays as values.
layout(std430, binding = 0) buffer Results { int words[64]; };

struct Inner { int a; ivec2 b; };
struct Outer { Inner items[2]; bool flag; };
const int primes[4] = int[](2, 3, 5, 7);
const Inner origin = Inner(1, ivec2(2, 3));
Outer make(int n) { n *= 2; return Outer(Inner[2](origin, Inner(n, ivec2(n + 1))), n > 2); }
int[3] triple(const int n) { int r[3] = {n, n * 2, n * 3}; return r; }

void main() {
  struct Local { float value; } own = Local(float(words[6]));
  Outer p = make(words[1]), q = make(words[2]);
  words[0] = int(p == q) + 2 * int(p != q) + 4 * int(p.items[0] == q.items[0]);
  p = q.flag ? q : p;
  words[1] = p.items[1].b.y + primes[words[3]] + triple(words[4])[words[2]];
  words[2] = int(triple(1) == int[3](1, 2, words[3])) + primes.length() + int(own.value);
  int grid[2][3] = int[2][3](triple(1), triple(10));
  words[3] = grid[words[4] - 3][2] + grid[0].length();
}
