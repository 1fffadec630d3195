// Invocations exchange values through workgroup and storage memory.
@group(0) @binding(0) var<storage, read_write> w: array<u32, 64>;

var<workgroup> partial: array<u32, 16>;
var<workgroup> rounds: u32;

fn reduce(i: u32) -> u32 {
  for (var half = 8u; half > 0; half /= 2) {
    workgroupBarrier();
    if i < half {
      partial[i] += partial[i + half];
    }
  }
  return workgroupUniformLoad(&partial[0]);
}

@compute @workgroup_size(4, 2, 2)
fn main(@builtin(local_invocation_index) i: u32, @builtin(local_invocation_id) id: vec3u,
        @builtin(global_invocation_id) global: vec3u, @builtin(num_workgroups) groups: vec3u,
        @builtin(workgroup_id) group: vec3u) {
  partial[i] = w[i];
  let sum = reduce(i);
  // This is safe only because the load above also waits after reading.
  partial[i] = 0;
  w[i] = sum + id.x + 10 * id.y + 100 * global.z + 1000 * (groups.y + group.x);
  // word 0: 1120 1121 1122 1123 1130 1131 1132 1133 1220 1221 1222 1223 1230 1231 1232 1233
  storageBarrier();
  w[16 + i] = w[15 - i] - 1120;
  // word 16: 113 112 111 110 103 102 101 100 13 12 11 10 3 2 1 0

  if i == 0 {
    rounds = 3;
  }
  let count = workgroupUniformLoad(&rounds);
  for (var round = 0u; round < count; round++) {
    if i == round {
      w[32] = w[32] * 10 + i;  // word 32: 32012
    }
    storageBarrier();
  }
}
