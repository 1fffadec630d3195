#version 450
// No packing is spelled, so glslang gives the members no offsets.
struct Pair { mat2 first; };
layout(binding = 0, row_major) buffer Data {
  uint w[8];
  mat2 by_rows;
  layout(column_major) mat2 by_columns;
  Pair nested;
  mat3x2 wide;
};
void main() {
  w[0] = floatBitsToUint(by_rows[0][1]);
  w[1] = floatBitsToUint(by_columns[0][1]);
  w[2] = floatBitsToUint(nested.first[1][0]);
  w[3] = floatBitsToUint(wide[2][0]);
  wide[1] = vec2(1, 2);
}
