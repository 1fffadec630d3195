// Uses more elements than the buffer has, and then a wild one.
struct Item {
  v: vec3u,
  count: atomic<u32>,
  tail: u32,
}

struct Data {
  index: i32,
  items: array<Item>,
}

@group(0) @binding(0) var<storage, read_write> d: Data;
@group(0) @binding(1) var<storage, read_write> plain: array<vec3u>;

fn touch(items: ptr<storage, array<Item>, read_write>, i: i32) {
  items[i].tail = atomicAdd(&items[i].count, 1);
  items[u32(i)].v = plain[i];
  plain[u32(i)] = items[i].v;
}

@compute @workgroup_size(1)
fn main() {
  for (var i = 0; i < 20; i++) {
    touch(&d.items, i);
  }
  touch(&d.items, d.index);
}
