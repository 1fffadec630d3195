struct Settings { factor: vec3f, bias: f32 }

@group(0) @binding(0) var<uniform> größe: Settings;
@group(0) @binding(1) var<storage, read_write> values: array<vec3f>;
override enabled = true;

@compute @workgroup_size(64)
fn scale(@builtin(global_invocation_id) id: vec3u) {
  if enabled {
    values[id.x] = values[id.x] * größe.factor + größe.bias + 1234.5;
  }
}
