// Arrays, structs and matrices copy by value, and pointers reach the original.
@group(0) @binding(0) var<storage, read_write> w: array<u32, 64>;

struct Box {
  items: array<array<u32, 2>, 2>,
  m: mat2x3f,
}

const primes = array(2u, 3u, 5u, 7u);
var<private> own: Box;
var<workgroup> group: Box;

fn changed(box: Box) -> Box {
  var copy = box;
  copy.items[1][0] += 10;
  return copy;
}

fn swap(a: ptr<function, u32>, b: ptr<private, u32>) {
  let old = *a;
  *a = *b;
  *b = old;
}

@compute @workgroup_size(1)
fn main() {
  let one = w[1];
  var box = Box(array(array(1u, 2u), array(3u, 4u)), mat2x3f(1, 2, 3, 4, 5, 6));
  own = changed(box);
  group = changed(own);
  w[8] = box.items[one][0];            // word 8: 3
  w[9] = own.items[one][0];            // word 9: 13
  w[10] = changed(group).items[1][0];  // word 10: 33
  swap(&box.items[0][one], &own.items[one][0]);
  w[11] = box.items[0][1] * 100 + own.items[1][0];  // word 11: 1302

  // The right side is read in full before the left is written.
  box.items = array(box.items[1], box.items[0]);
  w[12] = box.items[0][0] * 100 + box.items[1][0];  // word 12: 301
  group.m[0] = group.m[0].zxy;
  w[13] = u32(dot(group.m * vec2(1, 0), vec3(100, 10, 1)));  // word 13: 312
  w[14] = u32((vec3f(1) * box.m).y);                         // word 14: 15
  w[15] = u32((transpose(box.m) * box.m)[one][0]);           // word 15: 32
  w[16] = primes[w[3]] * 10 + vec3(4u, 5u, 6u)[w[2]];        // word 16: 76
}
