// Overrides that are given no value take their defaults, which may depend on each other.
@group(0) @binding(0) var<storage, read_write> w: array<u32, 64>;

@id(7) override count = 3u;
override scale = 1.5;
override enabled = true;
override derived = count * 2 + 1;
var<private> start = derived + 100;

@compute @workgroup_size(1)
fn main() {
  w[8] = count;                 // word 8: 3
  w[9] = bitcast<u32>(scale);   // word 9: 1.5
  w[10] = u32(enabled);         // word 10: 1
  w[11] = derived;              // word 11: 7
  w[12] = start;                // word 12: 107
}
