// Quad functions, coarse derivatives, and what holds for a subgroup of any size.
// scene: {"width": 4, "targets": "uf"}
enable subgroups;

struct Painted {
  @location(0) neighbours: vec4u,
  @location(1) rest: vec4f,
}

@vertex
fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2(i & 1, i >> 1)) * 4 - 1, 0, 1);
}

@fragment
fn fs(@builtin(position) at: vec4f, @builtin(subgroup_invocation_id) lane: u32,
      @builtin(subgroup_size) size: u32) -> Painted {
  let n = u32(at.y) * 4 + u32(at.x);
  let plane = 3 * at.x - 5 * at.y;
  let votes = dot(countOneBits(subgroupBallot(true)), vec4(1));
  return Painted(vec4(quadSwapX(n), quadSwapY(n), quadSwapDiagonal(n), quadBroadcast(n, 2)),
                 vec4(dpdxCoarse(plane) + dpdx(plane), dpdyCoarse(plane) + dpdy(plane),
                      fwidthCoarse(plane), f32(lane < size && votes <= size)));
}
