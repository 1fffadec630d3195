enable f16, subgroups;
override width: u32 = 4;
struct Item { @size(16) weight: f16, turn: mat2x3f, count: atomic<u32>, rest: array<vec3i> }
@group(0) @binding(0) var<storage, read_write> item: Item;
var<workgroup> tile: array<f32, width * 2>;
var<workgroup> bytes: buffer<64>;
var<private> calls = 0;
const table = array(vec2(1, 2.5), vec2(0x1p-2));

fn bump(p: ptr<function, vec2i>) -> i32 {
  calls++;
  p.x += calls << 1;
  return (*p)[1] % calls;
}

@compute @workgroup_size(width)
fn main(@builtin(local_invocation_index) index: u32) {
  var pair = vec2(1, -2);
  let view = bufferView<array<u32>>(&bytes, 4);
  view[index] = subgroupAdd(index) / arrayLength(&item.rest);
  workgroupBarrier();
  for (var i = bump(&pair); i < 4 && bump(&pair) != 0; i += bump(&pair)) {
    switch i {
      case 1, 2 { continue; }
      default { tile[i] = frexp(table[i].y).fract + item.turn[1].z; }
    }
  }
  loop {
    let old = atomicCompareExchangeWeak(&item.count, 1, index);
    continuing { break if old.exchanged || item.weight > 1h; }
  }
}
