// Overrides whose initialisers call functions, or get guards that do.
@group(0) @binding(0) var<storage, read_write> w: array<u32, 64>;

override parts = 4u;
override offset = -7;
override scale = 6.25;
override share = 100 / parts;
override leftover = offset % 4;
override whole = u32(scale * 2);
override root = sqrt(scale);
override largest = max(share, whole);

@compute @workgroup_size(1)
fn main() {
  w[0] = share;               // word 0: 25
  w[1] = u32(leftover);       // word 1: -3
  w[2] = whole;               // word 2: 12
  w[3] = u32(root * 10 + 0.5);  // word 3: 25
  w[4] = largest;             // word 4: 25
}
