// Halves have their own layout and rounding.
enable f16;

struct Data {
  one: vec2u,   // 0
  v: vec3h,     // 2
  after: f16,   // The upper half of 3.
  m: mat2x3h,   // 4
  lone: f16,    // The lower half of 8.
  out: array<u32, 4>,  // 9
}

@group(0) @binding(0) var<storage, read_write> d: Data;

@compute @workgroup_size(1)
fn main() {
  let one = f16(d.one.y);
  d.after = -2 * one;
  d.v = vec3h(1, 2, 0.5) * one;               // word 2: 0x40003c00 0xc0003800
  d.m = mat2x3h(d.v, d.v.zyx);                // word 4: 0x40003c00 0x3800 0x40003800 0x3c00
  d.lone = 0x1.004p0h * one;                  // word 8: 0x3c01
  d.out[0] = u32(65504 * one);                // word 9: 65504
  d.out[1] = u32(-3 * one);                   // word 10: 0
  d.out[2] = bitcast<u32>((d.m * vec2(one, 2)).xy);  // word 11: 0x46004000
  d.out[3] = u32(bitcast<vec4h>(vec2(0, 0x47000000 * d.one.y)).w);  // word 12: 7
}
