// Indexes everything that has elements, in every address space, with each wild index.
struct Data {
  index: i32,
  v: vec3u,
  m: mat2x3f,
  fixed: array<array<u32, 2>, 2>,
}

@group(0) @binding(0) var<storage, read_write> d: Data;
@group(0) @binding(1) var<uniform> u: array<vec4u, 2>;
var<private> own: array<mat2x2f, 3>;
var<workgroup> counters: array<atomic<u32>, 3>;
const table = array(1u, 2u, 3u);

fn bump(p: ptr<function, u32>) {
  *p += 1;
}

@compute @workgroup_size(1)
fn main() {
  let signed = d.index;
  let unsigned = u32(signed);
  var local = array(1u, 2u);
  var v = vec2(3u, 4u);
  d.v[signed] = u[unsigned][signed] + table[signed] + vec3(5u)[unsigned];
  d.m[unsigned][signed] = own[signed][unsigned][signed];
  d.m[signed] = vec3(1);
  d.fixed[signed][unsigned] += atomicAdd(&counters[signed], 1);
  own[unsigned][signed] = vec2(2);
  v[signed]++;
  bump(&local[signed]);
  d.fixed[unsigned] = array(local[unsigned], v[unsigned]);
}
