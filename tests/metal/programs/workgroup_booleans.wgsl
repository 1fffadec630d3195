// Booleans in workgroup memory, and lanes of boolean vectors, which some GPUs need in another form.
@group(0) @binding(0) var<storage, read_write> w: array<u32, 64>;

struct State {
  count: u32,
  done: bool,
  lanes: vec3<bool>,
  history: array<bool, 3>,
}

var<workgroup> state: State;
var<workgroup> states: array<State, 2>;
var<workgroup> flags: array<vec2<bool>, 2>;
var<workgroup> ready: bool;

fn flip(flag: ptr<workgroup, bool>) {
  *flag = !*flag;
}

fn digits(s: State) -> u32 {
  return s.count * 1000 + u32(s.done) * 100 + u32(s.lanes.y) * 10 + u32(s.history[2]);
}

fn digits_at(s: ptr<workgroup, State>) -> u32 {
  return digits(*s);
}

@compute @workgroup_size(2)
fn main(@builtin(local_invocation_index) i: u32) {
  let one = w[1];
  flags[i][1 - i] = true;
  if i == 0 {
    state = State(7, false, vec3(false, true, false), array(true, false, false));
    flip(&state.done);
    flip(&ready);
    states[one] = state;
    flip(&states[one].history[one + 1]);
    states[one].lanes[one] &= false;
    states[0].done |= ready;
  }
  let all_ready = workgroupUniformLoad(&ready);
  let copy = workgroupUniformLoad(&states);
  let both = workgroupUniformLoad(&flags[1]);
  w[10 + i] = digits(copy[i]);                               // word 10: 100 7101
  w[12 + i] = digits_at(&state) + u32(all_ready);            // word 12: 7111 7111
  w[14 + i] = dot(vec2u(flags[i]), vec2u(10, 1)) + 100 * u32(both.x);  // word 14: 101 110
  var own = vec4(false);
  own[i + one] = true;
  own[3] = !own[i];
  w[16 + i] = dot(vec4u(own), vec4u(1000, 100, 10, 1));      // word 16: 101 11
}
