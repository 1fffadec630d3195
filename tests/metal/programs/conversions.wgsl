// Floats clamp on their way to integers, and literals keep every bit.
@group(0) @binding(0) var<storage, read_write> w: array<u32, 64>;

@compute @workgroup_size(1)
fn main() {
  let one = f32(w[1]);
  w[8] = u32(i32(3e9 * one));    // word 8: 2147483520
  w[9] = u32(i32(-3e9 * one));   // word 9: 0x80000000
  w[10] = u32(5e9 * one);        // word 10: 4294967040
  w[11] = u32(-2.5 * one);       // word 11: 0
  w[12] = u32(i32(-2.9 * one));  // word 12: -2
  let v = vec3i(vec3(1e30, -1e30, 7.9) * one);
  w[13] = u32(v.x);  // word 13: 2147483520
  w[14] = u32(v.y);  // word 14: 0x80000000
  w[15] = u32(v.z);  // word 15: 7

  w[16] = u32(bool(w[16])) + u32(bool(one - 1));  // word 16: 1
  w[17] = bitcast<u32>(f32(w[1] == 1));           // word 17: 1.0
  w[18] = bitcast<u32>(f32(-i32(w[18])));         // word 18: -18.0
  w[19] = bitcast<u32>(0x1.000002p0f * one);      // word 19: 0x3f800001
  w[20] = bitcast<u32>(3.4028234e38f * one);      // word 20: 0x7f7fffff
  w[21] = bitcast<u32>(0.1f * one);               // word 21: 0x3dcccccd
  w[22] = bitcast<u32>(-7.5 * one % 2);           // word 22: -1.5
  let mask = vec3u(vec3(w[0], w[2], w[3]) > vec3(2));
  w[23] = mask.x + 2 * mask.y + 4 * mask.z;       // word 23: 4
}
