// What is printed in another form for the sake of some GPU keeps its meaning.
enable f16;

@group(0) @binding(0) var<storage, read_write> w: array<u32, 64>;

const shears = array(mat2x2f(1, 0, 2, 1), mat2x2f(1, 3, 0, 1));
const steps = array(0.5h, 1.5h, 2.5h);
var<workgroup> seen: bool;
var<workgroup> seen_lanes: vec3<bool>;

fn classify(x: u32) -> u32 {
  switch x {
    case 1: {
      return 10;
    }
    case 2: {}
    default: {
      return 30;
    }
  }
  return 20;
}

@compute @workgroup_size(1)
fn main() {
  let one = w[1];
  let large = f32(w[50]) * 4;
  w[10] = u32(round(tanh(large) * 8 - tanh(vec2(-large)).y));       // word 10: 9
  w[11] = u32(round(tanh(f16(large)) * 8));                         // word 11: 8
  w[12] = (w[7] << 20) % 9 + (w[7] << 20) / 1000 * 10;              // word 12: 73401
  w[13] = classify(one) + classify(w[2]) * 10 + classify(w[3]) * 100;  // word 13: 3210
  w[14] = u32(dot(shears[one] * vec2f(1, 1), vec2f(10, 1)));        // word 14: 14
  w[15] = u32(steps[one] * 2);                                      // word 15: 3
  let signed = unpack2x16snorm(0x80007fff * one);
  let unsigned = unpack2x16unorm(0xffff0000 * one);
  w[16] = u32(round(dot(vec4(signed, unsigned), vec4f(1000, 100, 10, 1))));  // word 16: 901
  seen = one == 1;
  seen_lanes[one] = seen;
  var lanes = seen_lanes;
  lanes[one + 1] = true;
  w[17] = dot(vec3u(lanes), vec3u(100, 10, 1));                     // word 17: 11
}
