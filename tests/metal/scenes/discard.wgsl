// A discarded invocation, like a helper, stores nothing and still takes part in derivatives.
// scene: {"words": 25}
struct Hits {
  count: atomic<u32>,
  stages: array<u32, 24>,
}

@group(0) @binding(0) var<storage, read_write> hits: Hits;

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(array(vec2f(-1, -1), vec2f(1.5, -1), vec2f(-1, 1.5))[i], 0, 1);
}

fn keep(condition: bool) {
  if !condition {
    discard;
  }
}

@fragment
fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f {
  let n = u32(at.y) * 6 + u32(at.x);
  hits.stages[n] = 1;
  keep(n % 4 != 1);
  atomicAdd(&hits.count, 1);
  hits.stages[n] = 2;
  let square = at.x * at.x * at.y;
  return vec4(dpdxFine(square), dpdyFine(square), fwidthFine(square), fwidth(at.x - 2 * at.y));
}
