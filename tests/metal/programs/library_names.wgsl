// Names that Apple's library has too.
@group(0) @binding(0) var<storage, read_write> w: array<u32, 64>;

struct tensor {
  rank: u32,
}

override extent = 5u;
const conjunction = array(10u, 20u);

@compute @workgroup_size(1)
fn main() {
  var t = tensor(w[2]);
  w[0] = t.rank + extent + conjunction[w[1]];  // word 0: 27
}
