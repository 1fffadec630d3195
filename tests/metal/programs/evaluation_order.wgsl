// Operands are evaluated from left to right, each once, however a built-in or operator is lowered.
@group(0) @binding(0) var<storage, read_write> w: array<u32, 64>;

var<private> n = 0u;

struct Pair {
  a: u32,
  b: u32,
}

fn next() -> u32 {
  n++;
  return n;
}

fn digits(a: u32, b: u32, c: u32) -> u32 {
  return a * 100 + b * 10 + c;
}

fn doubled(p: ptr<function, array<u32, 2>>) -> u32 {
  p[0] *= 2;
  return 1;
}

fn first(list: array<u32, 2>, extra: u32) -> u32 {
  return list[0] + extra;
}

@compute @workgroup_size(1)
fn main() {
  w[8] = digits(n, next(), n);                  // word 8: 11
  w[7 + next()] = next();                       // word 9: 3
  w[6 + next()] += n;                           // word 10: 14
  w[11] = select(next(), next(), n == 6);       // word 11: 6
  w[12] = next() * 100 / next();                // word 12: 87
  w[13] = clamp(next(), next(), next());        // word 13: 10
  w[14] = Pair(n, next()).a;                    // word 14: 11
  w[15] = u32(next() == 0 && next() == 0) + n;  // word 15: 13
  w[16] = u32((next() != 0) | (next() != 0)) + n;  // word 16: 16
  w[17] = u32(sign(i32(next()))) + n;           // word 17: 17
  w[18] = extractBits(0xffffffffu, next(), next());  // word 18: 0x7fff
  w[19] = vec2(next(), next()).yx[next() % 2];  // word 19: 19
  _ = array(next(), next());
  w[20] = n;                                    // word 20: 23

  var list = array(5u, 0u);
  w[21] = first(list, doubled(&list));          // word 21: 6
  w[22] = list[doubled(&list) - 1];             // word 22: 20
}
