// A written depth is clamped to the viewport's range before it is tested.
// scene: {"targets": "", "has_depth": true, "tests_depth": true, "depth_range": [0.25, 0.75], "clamps_depth": true}
@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2(i & 1, i >> 1)) * 4 - 1, 0, 1);
}

@fragment
fn fs(@builtin(position) at: vec4f) -> @builtin(frag_depth) f32 {
  if at.y > 3 {
    return 2;
  }
  return at.x / 4 - at.y / 4;
}
