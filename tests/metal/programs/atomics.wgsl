// Each atomic operation, from eight invocations.
struct Data {
  unsigned: array<atomic<u32>, 8>,
  signed: array<atomic<i32>, 4>,
  out: array<u32, 8>,
}

@group(0) @binding(0) var<storage, read_write> d: Data;
var<workgroup> tickets: atomic<u32>;

fn multiply(p: ptr<storage, atomic<u32>, read_write>, factor: u32) {
  var seen = 0u;
  loop {
    let result = atomicCompareExchangeWeak(p, seen, seen * factor);
    if result.exchanged {
      break;
    }
    seen = result.old_value;
  }
}

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) i: u32) {
  atomicAdd(&d.unsigned[0], i);                       // word 0: 28
  atomicSub(&d.unsigned[1], 1);                       // word 1: -7
  atomicMax(&d.unsigned[2], i << 29);                 // word 2: 0xe0000000
  atomicMin(&d.unsigned[3], i + 1);                   // word 3: 1
  atomicOr(&d.unsigned[4], 256u << i);                // word 4: 0xff04
  atomicAnd(&d.unsigned[5], ~(i & 1));                // word 5: 4
  atomicXor(&d.unsigned[6], 1u << i);                 // word 6: 0xf9
  multiply(&d.unsigned[7], 2);                        // word 7: 1792
  atomicMin(&d.signed[0], 3 - i32(i));                // word 8: -4
  atomicMax(&d.signed[1], -i32(i));                   // word 9: 9
  atomicAdd(&d.signed[2], 0x10000000);                // word 10: 0x8000000a
  d.out[atomicAdd(&tickets, 1)] += 100;               // word 12: 112 113 114 115 116 117 118 119
  workgroupBarrier();
  if i == 0 {
    let before = atomicExchange(&tickets, 5);
    atomicStore(&d.signed[3], i32(before * 10 + atomicLoad(&tickets)));  // word 11: 85
  }
}
