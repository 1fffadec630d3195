#include <string_view>

#include "msl/support.hpp"

namespace msl_test::expressions {

void check(std::string_view wgsl, std::string_view expected) {
  metal_for(concat("let r = ", wgsl, ';'), {.gpu = msl::gpu_family::intel})
      .has(concat(" r = ", expected, ';'));
}

TEST_CASE("only the parentheses that matter are printed") {
  check("((x + x)) * (x * x)", "(x + x) * (x * x)");
  check("(x * x) + (x / x) - (x - x)", "x * x + x / x - (x - x)");
  check("- -x", "-(-x)");
  check("x - -1", "x - -1.0f");
  check("(-v).x", "(-v).x");
  check("(b && (x < 1)) || !b", "(b && x < 1.0f) || !b");
}

TEST_CASE("literals keep every bit") {
  check("-2147483648", "(-2147483647 - 1)");
  check("0x1.000002p0f", "1.0000001f");
  check("-0.0", "-0.0f");
  check("65504h", "65504.0h");
  check("vec3(1u, 1, 1)", "uint3(1u)");
  check("array(vec2(1, 2), vec2i())", "array<int2, 2>{int2(1, 2), int2(0)}");
}

TEST_CASE("integer arithmetic is guarded unless a constant makes it safe") {
  check("i * j + 1", "int(uint(i) * uint(j) + 1u)");
  check("-w", "int3(uint3(0u) - uint3(w))");
  check("w / i", "divide_vec3i(w, int3(i))");
  check("i / 2", "i / 2");
  check("i / -1", "divide_i32(i, -1)");
  check("i % 2", "remainder_i32(i, 2)");
  check("7 % u", "7u % max(u, 1u)");
  check("i << u", "int(uint(i) << (u & 31u))");
  check("i >> 3", "i >> 3u");
  check("u32(h)", "uint(clamp(h, 0.0h, 65504.0h))");
}

TEST_CASE("operations that Metal lacks are spelled another way") {
  check("v % x", "fmod(v, float3(x))");
  check("b | b", "bool(b | b)");
  check("mat2x2(x, x, x, 1)", "float2x2(float2(x, x), float2(x, 1.0f))");
  check("distance(x, 1)", "abs(x - 1.0f)");
  check("all(b | b)", "bool(b | b)");
  check("select(v, v, b)", "select(v, v, bool3(b))");
  check("clamp(i, j, 1)", "min(max(i, j), 1)");
  check("dot(w, w)", "int(wgsl::dot(uint3(w), uint3(w)))");
  check("round(x)", "rint(x)");
  check("quantizeToF16(v)", "float3(half3(v))");
}

TEST_CASE("a subscript is clamped unless it is plainly in range") {
  check("v[i]", "v[min(uint(i), 2u)]");
  check("v[u & 1]", "v[u & 1u]");
  check("v[u & 3]", "v[min(u & 3u, 2u)]");
  check("v[u % 3]", "v[u % 3u]");
  metal_for("for (var k = 0; k < 3; k++) { _ = v[k]; }").has("v[k]");
  metal_for("for (var k = 0; k <= 3; k++) { _ = v[k]; }").lacks("v[k]");
  metal_for("for (var k = -1; k < 3; k++) { _ = v[k]; }").lacks("v[k]");
  metal_for("for (var k = i; k < 3; k++) { _ = v[k]; }").lacks("v[k]");
  metal_for("for (var k = 0; k < 3; k++) { k += j; _ = v[k]; }").lacks("v[k]");
}

TEST_CASE("only a loop that must end goes without a bound") {
  const auto is_bounded = [](std::string_view header, std::string_view body = "") {
    return metal_for(concat("for (", header, ") {", body, '}')).count("passes") != 0;
  };
  CHECK_FALSE(is_bounded("var k = i; k < j; k++"));
  CHECK_FALSE(is_bounded("var k = u; k > 0; k--"));
  CHECK_FALSE(is_bounded("var k = 0; k <= 100; k = k + 7"));
  CHECK(is_bounded("var k = i; k <= j; k++"));
  CHECK(is_bounded("var k = i; k < j; k += 2"));
  CHECK(is_bounded("var k = u; k >= 0; k--"));
  CHECK(is_bounded("var k = 0; k < 2147483647; k += 2"));
  CHECK(is_bounded("var k = 0; k < 9; k--"));
  CHECK(is_bounded("var k = 0; k < 9; k++", "let p = &k; *p = 0;"));
  metal("fn f(b: bool) -> i32 { loop { if b { return 1; } } }").has("== 0u) { return 0; }");
}

TEST_CASE("the target of an update is evaluated once") {
  metal(
      "var<private> n: u32; fn next() -> u32 { n++; return n; }"
      "fn f() { var a: array<i32, 2>; a[next()] += 1; }")
      .has("tmp_1 = min(tmp, 1u); a[tmp_1] = int(uint(a[tmp_1]) + 1u);");
  metal_for("var y = x; y *= 2; var k = u; k++;").has("y *= 2.0f; uint k = u; k++;");
}

TEST_CASE("temporaries appear only where a call could reorder something") {
  constexpr std::string_view callees =
      "var<private> n: u32; fn pure() -> u32 { return n; } fn bump() -> u32 { n++; return 1; }"
      "fn through(p: ptr<function, u32>) -> u32 { *p = 2; return 1; }"
      "fn indirect() -> u32 { return bump(); }";
  const auto temporaries = [&](std::string_view expression) {
    return metal(concat(callees, "fn f() -> u32 { var x = 1u; return ", expression, "; }"))
        .count("const uint tmp");
  };
  CHECK(temporaries("n + pure()") == 0);
  CHECK(temporaries("n + bump()") == 1);
  CHECK(temporaries("n + indirect()") == 1);
  CHECK(temporaries("x + through(&x)") == 1);
}

TEST_CASE("constants keep their names where they can") {
  const text printed = metal(R"(
    const two = 2; const spare = 3; const zero = 0;
    fn f(x: f32, u: u32) -> f32 {
      const table = array(1, 2);
      _ = 0xFFFFFFFFFF;
      _ = zero > 0 && u == 1 / zero;
      return x * two + f32(u * two) + f32(table[u]) + array(5.0, 6.0)[u];
    })");
  printed.has("constant float two = 2.0f;");
  printed.has("x * two + float(u * 2u)");
  printed.has("constant array<float, 2> table_1 = array<float, 2>{5.0f, 6.0f};");
  printed.lacks("spare");
  printed.lacks("zero");
}

TEST_CASE("only the helpers that are called are printed") {
  metal_for("_ = x + x;").lacks("namespace wgsl");
  const text printed = metal_for("_ = dot4I8Packed(u, u); _ = dot4I8Packed(u, 1);");
  CHECK(printed.count("int dot_int8(") == 1);
  printed.has("uint dot(uint4");
  printed.lacks("dot_uint8");
}

TEST_CASE("names change only if Metal would misread them") {
  const text printed = metal(R"(
    struct Box { min: f32, float2: f32, uint9: f32 }
    @group(0) @binding(0) var<uniform> box: Box;
    fn vec(matrix: f32, min: f32, simd_sum: f32, M_PI_F: f32, M_x: f32) {}
    @fragment fn fragment() { _ = box.min; let box = 1; })");
  printed.has("struct Box { float min; float float2_1; float uint9; };");
  printed.has("void vec_1(float matrix, float min_1, float simd_sum_1, float v_M_PI_F, float M_x)");
  printed.has("fragment void fragment_1(");
  printed.has("(void)box.min; const int box_1 = 1;");
}

TEST_CASE("a suffix does not make a name one of Metal's") {
  metal("fn f(quad: f32, simd: f32) -> f32 { return quad; }").has("return quad_1;");
}

TEST_CASE("a name that the scopes of C++ would capture gives way") {
  metal("fn f(x: f32) { { let x = x; } }").has("const float x_1 = x;");
  metal("const k = 1.0; fn f() { let k = k; }").has("const float k_1 = k;");
  metal("struct T { a: f32 } struct S { T: f32, t: T }").has("float T_1; T t;");
  metal("struct T { a: f32 } fn g() -> T { return T(); } fn f() { let T = 1; let t = g(); }")
      .has("const int T_1 = 1; const T t = g();");
  metal("fn f() { let größe = 1; }").lacks("größe");
}

}  // namespace msl_test::expressions
