// The pipeline's mask is combined with the one that the shader writes.
// scene: {"width": 4, "height": 2, "samples": 4, "sample_mask": 13, "targets": "u"}
struct Painted {
  @location(0) colour: vec4u,
  @builtin(sample_mask) mask: u32,
}

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2(i & 1, i >> 1)) * 4 - 1, 0, 1);
}

@fragment
fn fs(@builtin(position) at: vec4f) -> Painted {
  let n = u32(at.y) * 4 + u32(at.x);
  if n == 0 {
    return Painted(vec4(9), 15);
  }
  return Painted(vec4(n), 2 * n + 1);
}
