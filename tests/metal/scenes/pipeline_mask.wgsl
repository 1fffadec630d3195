// The pipeline's mask holds for a shader that writes none.
// scene: {"width": 2, "height": 2, "samples": 4, "sample_mask": 6}
@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2(i & 1, i >> 1)) * 4 - 1, 0, 1);
}

@fragment
fn fs() -> @location(0) vec4f {
  return vec4f(1, 2, 3, 4);
}
