#version 450
// std430, row-major matrices, alignment and an unsized array.
struct Item { ivec3 place; int weight; };
layout(std430, binding = 0) buffer Data {
  int head;
  layout(row_major) mat2x3 rows;
  mat3x2 columns;
  layout(align = 32) int aligned;
  ivec3 points[2];
  Item items[];
};

void main() {
  int i = head + 1;
  rows = mat2x3(1.0, 2.0, 3.0, 4.0, 5.0, 6.0);
  rows[i][2] = rows[0].y * 10.0;
  rows[i - 1] *= 2.0;
  rows[1].yx += vec2(1.0, 2.0);
  columns = transpose(rows);
  columns[2] *= 2.0;
  aligned = points[i].z + items.length();
  Item first = items[0];
  first.weight++;
  items[i] = first;
  items[items.length() - 1].place.y = -1;
}
