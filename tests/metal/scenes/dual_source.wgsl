// The blend multiplies the two sources.
// scene: {"width": 2, "height": 2, "dual_source": true}
enable dual_source_blending;

struct Painted {
  @location(0) @blend_src(1) weight: vec4f,
  @location(0) @blend_src(0) colour: vec4f,
}

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2(i & 1, i >> 1)) * 4 - 1, 0, 1);
}

@fragment
fn fs(@builtin(position) at: vec4f) -> Painted {
  return Painted(vec4(0.25, 0.5, 0.75, 1), at.xyxy / 2);
}
