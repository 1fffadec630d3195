diagnostic(warning, derivative_uniformity);
alias Colour = vec4<f32>;
struct Varyings {
  @invariant @builtin(position) position: vec4f,
  @location(0) uv: vec2f,
  @location(1) @interpolate(flat, either) layer: u32,
}
@group(0) @binding(0) var<uniform> turns: array<mat4x4f, 2>;
@group(0) @binding(1) var image: texture_2d_array<f32>;
@group(1) @binding(0) var smoothly: sampler;
var<immediate> tint: Colour;
const_assert 1 < 2;

@vertex
fn place(@builtin(vertex_index) index: u32, @location(0) at: vec3f) -> Varyings {
  return Varyings(turns[index & 1] * vec4(at, 1), at.xy, ~index);
}

@fragment
fn shade(given: Varyings) -> @location(0) Colour {
  var colour = textureSample(image, smoothly, given.uv, given.layer, vec2(1, -1));
  @diagnostic(off, derivative_uniformity) if colour.a < .5 {
    discard;
  } else if any(colour.rgb > tint.bgr) {
    colour *= select(dpdx(colour), bitcast<vec4f>(vec4(given.layer)), true);
  }
  while colour.r > 1e3f { colour.r /= 2; }
  return clamp(colour, Colour(), Colour(1));
}
