// Views of the same bytes see each other's stores, whatever their types.
@group(0) @binding(0) var<storage, read_write> w: buffer<256>;

struct Pair {
  first: f32,
  second: f32,
}

@compute @workgroup_size(1)
fn main() {
  let words = bufferView<array<u32, 64>>(&w, 0);
  // Each offset is 64, which the optimiser cannot know.
  let integer = bufferView<u32>(&w, words[1] * 64);
  let real = bufferView<f32>(&w, words[2] * 32);
  let pair = bufferView<Pair>(&w, words[4] * 16);
  let reals = bufferView<array<f32, 2>>(&w, words[8] * 8);
  let lanes = bufferView<vec2f>(&w, words[32] * 2);
  let lane = words[0];
  *integer = 5;
  *real = 2;
  let after_scalar = *integer;
  *integer = 6;
  pair.first = 3;
  let after_member = *integer;
  *integer = 7;
  reals[lane] = 4;
  let after_element = *integer;
  *integer = 8;
  lanes[lane] = 5;
  let after_lane = *integer;
  words[10] = after_scalar;   // word 10: 2.0
  words[11] = after_member;   // word 11: 3.0
  words[12] = after_element;  // word 12: 4.0
  words[13] = after_lane;     // word 13: 5.0
  // word 16: 5.0
}
