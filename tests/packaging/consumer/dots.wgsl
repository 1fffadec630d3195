override spread = 1.0;

@vertex
fn place(@location(0) centre: vec2f) -> @builtin(position) vec4f {
  return vec4(centre * spread, 0, 1);
}
