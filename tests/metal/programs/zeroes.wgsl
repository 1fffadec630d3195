// Every variable without an initialiser starts as zero, in every address space.
struct Mixed {
  flag: bool,
  v: vec3u,
  m: mat3x3f,
  list: array<vec2u, 3>,
}

struct Counters {
  plain: u32,
  counts: array<atomic<u32>, 5>,
}

@group(0) @binding(0) var<storage, read_write> w: array<u32, 64>;
var<private> own: Mixed;
var<private> given = 7u;
var<workgroup> group: Mixed;
var<workgroup> grid: array<array<u32, 7>, 3>;
var<workgroup> counters: array<Counters, 2>;

fn total(x: Mixed) -> u32 {
  return u32(x.flag) + x.v.x + x.v.z + u32(x.m[2].z != 0) + x.list[0].x + x.list[2].y;
}

@compute @workgroup_size(2, 2)
fn main(@builtin(local_invocation_index) i: u32) {
  var local: Mixed;
  w[i] = total(local) + total(own) + total(group) + given;  // word 0: 7 7 7 7
  // Each invocation has private variables of its own.
  own.v.x = 100;
  given = 100;

  var sum = 0u;
  for (var k = 0u; k < 21; k++) {
    sum += grid[k / 7][k % 7];
    sum += counters[k % 2].plain + atomicLoad(&counters[k % 2].counts[k % 5]);
  }
  w[8 + i] = sum;  // word 8: 0 0 0 0
}
