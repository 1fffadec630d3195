// `continue` runs the continuing block, which sees the body's names and may end the loop.
@group(0) @binding(0) var<storage, read_write> w: array<u32, 64>;

var<private> steps = 0u;

fn advance() -> u32 {
  steps++;
  return 1;
}

fn first_multiple(of_number: u32) -> u32 {
  var n = 10u;
  loop {
    if n % of_number == 0 {
      return n;
    }
    n++;
  }
}

@compute @workgroup_size(1)
fn main() {
  var i = 0u;
  var trace = 0u;
  loop {
    let twice = i * 2;
    if i == 1 {
      continue;
    }
    trace = trace * 10 + 9;
    continuing {
      trace = trace * 10 + twice;
      i++;
      break if twice == 4;
    }
  }
  w[8] = trace;  // word 8: 90294

  trace = 0;
  for (var k = 0u; k < 4; k += advance()) {
    switch k {
      case 0, 3: {
        continue;
      }
      case 1: {
        break;
      }
      default: {
        trace += 100;
      }
    }
    trace += k;
  }
  w[9] = trace;   // word 9: 103
  w[10] = steps;  // word 10: 4

  // The continuing block means the outer `x`, whatever a nested block of the body calls `x`.
  var x = 0u;
  loop {
    {
      let x = 50u;
      if x > w[1] {
        continue;
      }
    }
    continuing {
      for (var k = 0u; k < 3; k++) {
        if k == 1 {
          continue;
        }
        x += 2;
      }
      break if x > 6;
    }
  }
  w[11] = x;  // word 11: 8

  while steps + advance() < 8 {
    w[12] += 100;  // word 12: 312
  }
  w[13] = first_multiple(w[7]);  // word 13: 14
}
