// The built-in inputs that count invocations, workgroups and subgroups.
enable subgroups;

@group(0) @binding(0) var<storage, read_write> w: array<u32, 64>;

@compute @workgroup_size(8, 3, 2)
fn main(@builtin(global_invocation_index) index: u32, @builtin(workgroup_index) group: u32,
        @builtin(local_invocation_id) id: vec3u, @builtin(subgroup_id) subgroup: u32,
        @builtin(num_subgroups) subgroups: u32, @builtin(subgroup_size) size: u32) {
  let counted = subgroup < subgroups && subgroups * size >= 48;
  if id.x == 7 {
    w[index / 8] = index + group + 100 * u32(counted);  // word 0: 107 115 123 131 139 147
  }
}
