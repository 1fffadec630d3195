// A fragment function that runs for each sample.
// scene: {"width": 4, "height": 2, "samples": 4, "has_depth": true}
struct Shaded {
  @builtin(position) place: vec4f,
  @location(0) @interpolate(perspective, sample) near: f32,
  @location(1) @interpolate(linear, sample) screen: f32,
}

@vertex
fn vs(@builtin(vertex_index) i: u32) -> Shaded {
  let c = array(vec3f(-1, -1, 1), vec3f(1, -0.75, 2), vec3f(-0.5, 1, 1.5))[i];
  return Shaded(vec4(c.xy, c.z / 4, 1) * c.z, c.x, c.y);
}

@fragment
fn fs(s: Shaded, @builtin(sample_index) sample: u32) -> @location(0) vec4f {
  return vec4(s.near, s.screen, f32(sample), dpdxFine(s.near));
}
