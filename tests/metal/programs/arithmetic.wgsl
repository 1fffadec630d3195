// Signed arithmetic wraps; division and shifts are defined for every operand.
@group(0) @binding(0) var<storage, read_write> w: array<i32, 64>;

fn put(at: u32, v: vec3i) {
  w[at] = v.x;
  w[at + 1] = v.y;
  w[at + 2] = v.z;
}

@compute @workgroup_size(1)
fn main() {
  let zero = w[0];
  let one = w[1];
  let most = 2147483647 * one;
  let least = -most - one;

  w[8] = most + one;   // word 8: 0x80000000
  w[9] = least - one;  // word 9: 0x7fffffff
  w[10] = most * 3;    // word 10: 0x7ffffffd
  w[11] = -least;      // word 11: 0x80000000
  w[12] = abs(least);  // word 12: 0x80000000
  w[13] = most;
  w[13]++;             // word 13: 0x80000000
  w[14] = least;
  w[14]--;             // word 14: 0x7fffffff
  w[15] *= most;       // word 15: 0x7ffffff1

  put(16, vec3(most, least, 5) + one);                      // word 16: 0x80000000 0x80000001 6
  put(19, -vec3(most, least, 5));                           // word 19: 0x80000001 0x80000000 -5
  put(22, vec3(7, least, -7) / vec3(zero, -one, 2));        // word 22: 7 0x80000000 -3
  put(25, vec3(7, least, -7) % vec3(zero, -one, 2));        // word 25: 0 0 -1
  put(28, least / vec3(-one, zero, 2));
  // word 28: 0x80000000 0x80000000 0xc0000000
  put(31, vec3(-one) << vec3(u32(one), u32(w[32]), 31));    // word 31: -2 -1 0x80000000
  put(34, vec3(least) >> vec3(u32(w[63]), u32(w[36]), 0));  // word 34: -1 0xf8000000 0x80000000

  w[40] /= zero;                         // word 40: 40
  w[41] %= zero;                         // word 41: 0
  w[42] = i32(u32(w[42]) / u32(zero));   // word 42: 42
  w[43] = i32(u32(w[43]) % u32(zero));   // word 43: 0
  w[44] <<= u32(w[62]);                  // word 44: 0
  w[45] = dot(vec2(most, most), vec2(2, 3));  // word 45: 0x7ffffffb
  var v = vec2(most, 1);
  v.x += 2;
  v[one] -= least;
  w[46] = v.x;  // word 46: 0x80000001
  w[47] = v.y;  // word 47: 0x80000001
  w[48] = -2147483648 / w[2];  // word 48: 0xc0000000
}
