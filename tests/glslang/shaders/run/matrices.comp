#version 450
// Matrix constructors, operators and built-ins.
layout(std430, binding = 0) buffer Results { int words[64]; };

int at = 0;
void put(const vec4 v) {
  for (int i = 0; i < 4; i++) words[at++] = int(round(v[i] * 64.0));
}

void main() {
  float two = float(words[63] - 61);
  mat2 a = mat2(two, 1.0, 4.0, 3.0);
  mat3 b = mat3(two, 0.0, 1.0, 1.0, 3.0, 0.0, 0.0, 1.0, 1.0);
  mat4 c = mat4(b);
  c[3] = vec4(1.0, two, 3.0, 2.0);
  c[0].w = 1.0;
  put(vec4(inverse(a)));
  put(vec4(inverse(b) * vec3(1.0, 2.0, 4.0), determinant(b)));
  for (int i = 0; i < 4; i++) put(inverse(c)[i]);
  put(vec4(matrixCompMult(a, transpose(a)) + 1.0));
  put(vec4(-a / two - mat2(two) + a / a));
  mat3x2 wide = outerProduct(a[0], b[1]);
  put(vec4(wide[1], wide * b[0]));
  a *= a;
  a++;
  vec2 row = vec2(1.0, two);
  row *= a;
  put(vec4(row, mat2(c)[1]));
  put(vec4(a == a, a != mat2(1.0), mat2x3(c)[1].yz));
}
