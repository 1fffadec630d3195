// Two triangles cross, and are cut by the near plane and by two clip distances.
// scene: {"vertices": 6, "has_depth": true, "tests_depth": true, "depth_range": [0.125, 0.875]}
enable clip_distances;

struct Shaded {
  @builtin(position) place: vec4f,
  @builtin(clip_distances) distances: array<f32, 2>,
}

const corners = array(vec4f(-1, -1, -0.2, 1), vec4f(3, -1, 0.9, 2), vec4f(-1, 3, 0.6, 1),
                      vec4f(1, 1, 0.1, 1), vec4f(-3, 1, 0.7, 1), vec4f(1, -3, 0.3, 1.5));

@vertex
fn vs(@builtin(vertex_index) i: u32) -> Shaded {
  let c = corners[i];
  return Shaded(vec4(c.xyz, 1) * c.w, array(0.7 - c.x, 1.2 + c.x - c.y));
}

@fragment
fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f {
  return at;
}
