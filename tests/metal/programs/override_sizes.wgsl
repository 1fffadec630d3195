// An override sizes the workgroup and an array in it.
@group(0) @binding(0) var<storage, read_write> w: array<u32, 64>;

override width = 3u;
var<workgroup> tile: array<u32, width * 2>;

@compute @workgroup_size(width)
fn main(@builtin(local_invocation_index) i: u32) {
  tile[i * 2] = i + 10;
  workgroupBarrier();
  w[i] = tile[(width - 1 - i) * 2] + tile[i * 2 + 1];  // word 0: 12 11 10
}
