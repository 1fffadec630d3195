// A float overflows only where the index is wild. If an infinity is undefined behaviour, as in fast
// math, the optimiser may conclude that the index is in range and remove its clamp.
@group(0) @binding(0) var<storage, read_write> w: array<u32, 8>;

@compute @workgroup_size(1)
fn main() {
  let i = w[0];
  let huge = 2e38f;
  if i > 7 {
    if bitcast<f32>(w[1]) + huge * huge > 1 {
      w[2] = 1;
    }
  }
  w[i] = 3;
}
