// Members lie where WGSL puts them, which is not where Metal would.
struct Inner {
  a: u32,    // Word 0 of 8.
  v: vec3u,  // Words 4 to 6.
  b: u32,    // Word 7.
}

struct Data {
  v: vec3u,                  // 0
  after_v: u32,              // 3
  @size(12) wide: u32,       // 4
  pair: vec2u,               // 8
  @align(32) late: u32,      // 16
  m: mat2x3f,                // 20
  tight: mat3x2f,            // 28
  vectors: array<vec3u, 2>,  // 36
  inner: array<Inner, 2>,    // 44
  last: u32,                 // 60
}

@group(0) @binding(0) var<storage, read_write> d: Data;

fn digits(v: vec3u) -> u32 {
  return v.x * 10000 + v.y * 100 + v.z;
}

@compute @workgroup_size(1)
fn main() {
  let copy = d;
  let one = copy.v.y;
  d.after_v = digits(d.v.zyx) + copy.after_v;          // word 3: 20103
  d.wide = d.pair.y * 100 + copy.late;                 // word 4: 916
  d.pair = vec2(digits(copy.vectors[one]), copy.last); // word 8: 404142 60
  d.late = digits(copy.inner[one].v) + d.inner[0].b;   // word 16: 565809
  d.m[one][2] = 1.5;                                   // word 26: 1.5
  d.tight[2].y = 2.5;                                  // word 33: 2.5
  d.vectors[0][one] += 100;                            // word 37: 137
  let p = &d.inner[one].v;
  *p = *p + 100;                                       // word 56: 156 157 158
  d.last = bitcast<u32>(copy.m[1].x) * 100 + bitcast<u32>(copy.tight[one].x);  // word 60: 2430
}
