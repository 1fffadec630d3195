// Each kind of interpolation at the centre or the centroid, and the built-ins of a pixel.
// scene: {"width": 4, "samples": 4, "vertices": 6, "first_vertex": 3, "first_instance": 2, "targets": "fffu"}
enable f16, primitive_index;

struct Shaded {
  @builtin(position) @invariant place: vec4f,
  @location(0) plain: vec2f,
  @location(1) @interpolate(linear) screen: vec2f,
  @location(2) @interpolate(perspective, centroid) inside: f32,
  @location(3) @interpolate(linear, centroid) screen_inside: f32,
  @location(4) small: vec2h,
  @location(5) @interpolate(flat) first: u32,
  @location(6) @interpolate(flat, either) same: f32,
}

struct Painted {
  @location(0) centre: vec4f,
  @location(1) centroid: vec4f,
  @location(2) rest: vec4f,
  @location(3) built_ins: vec4u,
}

const corners = array(vec3f(-1, -1, 1), vec3f(0.75, -1, 2), vec3f(-1, 0.75, 1.5),
                      vec3f(1, 1, 1), vec3f(1, -0.5, 1.25), vec3f(-0.5, 1, 2));

@vertex
fn vs(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Shaded {
  let c = corners[vertex - 3];
  return Shaded(vec4(c.xy, 0.5, 1) * c.z, c.xy, c.xy, c.x, c.y, vec2h(c.yz), vertex, f32(instance));
}

@fragment
fn fs(s: Shaded, @builtin(front_facing) front: bool, @builtin(sample_mask) mask: u32,
      @builtin(primitive_index) primitive: u32) -> Painted {
  return Painted(vec4(s.plain, s.screen), vec4(s.inside, s.screen_inside, vec2f(s.small)),
                 vec4(s.place.xy, s.same, 0), vec4(u32(front), mask, primitive, s.first));
}
