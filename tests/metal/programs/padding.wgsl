// Stores of whole values leave the words between members as they were.
struct Gaps {
  a: u32,
  @align(8) b: u32,
  v: vec3u,
}

struct Data {
  v: vec3u,                      // 0
  m: mat2x3f,                    // 4
  vectors: array<vec3u, 2>,      // 12
  gaps: Gaps,                    // 20
  nested: array<array<Gaps, 1>, 2>,  // 28
  @size(16) wide: u32,           // 44
  rest: array<Gaps>,             // 48
}

@group(0) @binding(0) var<storage, read_write> d: Data;

fn fill(p: ptr<storage, Gaps, read_write>, x: u32) {
  *p = Gaps(x, x + 1, vec3(x + 2));
}

@compute @workgroup_size(1)
fn main() {
  let one = d.v.y;
  d.v = vec3(100);                            // word 0: 100 100 100
  d.m = mat2x3f(1, 2, 3, 4, 5, 6) * f32(one);  // word 4: 1.0 2.0 3.0 7 4.0 5.0 6.0
  d.m[one] *= 2;                              // word 8: 8.0 10.0 12.0
  d.vectors = array(vec3u(101), vec3u(102));  // word 12: 101 101 101 15 102 102 102
  fill(&d.gaps, 110);                         // word 20: 110 21 111 23 112 112 112
  d.nested = array(array(d.gaps), array(Gaps()));
  // word 28: 110 29 111 31 112 112 112
  // word 36: 0 37 0 39 0 0 0
  d.wide = arrayLength(&d.rest);              // word 44: 2
  d.rest[one] = d.rest[0];                    // word 56: 48 57 50 59 52 53 54
}
