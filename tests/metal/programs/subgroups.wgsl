// Subgroup and quad operations among four invocations, which any subgroup holds.
enable subgroups;

@group(0) @binding(0) var<storage, read_write> w: array<u32, 64>;

@compute @workgroup_size(4)
fn main(@builtin(subgroup_invocation_id) i: u32) {
  let x = i + 1;
  w[i] = subgroupAdd(x) * 100 + subgroupMul(x);                    // word 0: 1024 1024 1024 1024
  w[4 + i] = subgroupExclusiveAdd(x) * 100 + subgroupInclusiveAdd(x);  // word 4: 1 103 306 610
  w[8 + i] = subgroupExclusiveMul(x) * 100 + subgroupInclusiveMul(x);  // word 8: 101 102 206 624
  w[12 + i] = subgroupMin(x) * 10 + subgroupMax(vec2(x, 0)).x;     // word 12: 14 14 14 14
  w[16 + i] = subgroupAnd(x | 8) * 100 + subgroupOr(x) * 10 + subgroupXor(x);
  // word 16: 874 874 874 874
  let ballot = subgroupBallot(i != 1);
  w[20 + i] = ballot.x + ballot.y + ballot.z + ballot.w;           // word 20: 13 13 13 13
  w[24 + i] = u32(subgroupElect()) * 100 + u32(subgroupAny(i == 2)) * 10 + u32(subgroupAll(i < 3));
  // word 24: 110 10 10 10
  w[28 + i] = subgroupBroadcast(x, 2) * 10 + subgroupBroadcastFirst(x);  // word 28: 31 31 31 31
  w[32 + i] = subgroupShuffle(x, 3 - i) * 10 + subgroupShuffleXor(x, 2);  // word 32: 43 34 21 12
  let up = subgroupShuffleUp(x, 1);
  let down = subgroupShuffleDown(x, 1);
  w[36 + i] = select(0, up, i > 0) * 10 + select(0, down, i < 3);  // word 36: 2 13 24 30
  w[40 + i] = quadSwapX(x) * 100 + quadSwapY(x) * 10 + quadSwapDiagonal(x);
  // word 40: 234 143 412 321
  w[44 + i] = quadBroadcast(x, 1);                                 // word 44: 2 2 2 2
}
