// Constants that hold matrices, which Metal cannot always construct at program scope.
@group(0) @binding(0) var<storage, read_write> w: array<u32, 64>;

struct Frame {
  axes: mat2x3f,
  scale: f32,
}

const axes = mat2x3f(1, 2, 3, 4, 5, 6);
const frames = array(Frame(axes, 10), Frame(axes * 2, 100));
var<private> current = frames[1];

fn element(frame: u32, column: u32, row: u32) -> u32 {
  return u32(frames[frame].axes[column][row] * frames[frame].scale);
}

@compute @workgroup_size(1)
fn main() {
  w[10] = element(w[0], w[1], w[2]);           // word 10: 60
  w[11] = element(w[1], w[0], w[1]);           // word 11: 400
  w[12] = u32(axes[w[1]].x);                   // word 12: 4
  w[13] = u32((current.axes * vec2f(1, 1)).z);  // word 13: 18
}
