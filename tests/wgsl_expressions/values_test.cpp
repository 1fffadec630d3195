// The values of constant expressions, and the expressions that have none.
#include <string>

#include "wgsl_expressions/shader.hpp"

namespace expression_tests::values {

TEST_CASE("integer operators") {
  check_true({"-7 / 2 == -3",
              "-7 % 2 == -1",
              "7u % 4u == 3u",
              "2147483647i + 1i == -2147483648",
              "0u - 1u == 4294967295",
              "65537u * 65537u == 131073u",
              "4294967295u * 4294967295u == 1u",
              "1 << 40 == 1099511627776",
              "0 << 100 == 0",
              "-1 << 63 == -9223372036854775807 - 1",
              "-8i >> 1 == -4",
              "-1 >> 100 == -1",
              "0x80000000u >> 31 == 1",
              "~5u == 4294967290",
              "~5 == -6",
              "-(-2147483647i - 1i) == -2147483648",
              "(12 & 10) + (12 | 10) + (12 ^ 10) == 28",
              "10 - vec3(1, 2, 3) == vec3(9, 8, 7)",
              "(vec2(1, 5) < vec2(2, 2)) == vec2(true, false)",
              "9007199254740993 > 9007199254740992",
              "(true & false) | !false"});
}

TEST_CASE("floats are rounded to their type at each step") {
  check_true({"16777216f + 1f == 16777216f", "16777216.0 + 1.0 == 16777217.0",
              "2048h + 0.5h == 2048h", "0.1f != 0.1 + 1e-7", "0.1 + 0.2 != 0.3", "7.5 % 2 == 1.5",
              "-7.5f % 2 == -1.5", "0.0 == -0.0", "1 / 2.0 == 0.5", "0x1p-149f > 0", "0x1p-24h > 0",
              "f32(1e-60) == 0", "bitcast<u32>(-0f) == 0x80000000"});
}

TEST_CASE("matrix arithmetic") {
  check_true({"mat2x3(1, 2, 3, 4, 5, 6) * vec2(1, 10) == vec3(41, 52, 63)",
              "vec3(1, 10, 100) * mat2x3(1, 2, 3, 4, 5, 6) == vec2(321, 654)",
              "(mat2x3(1, 2, 3, 4, 5, 6) * mat3x2(1, 0, 0, 1, 2, 3))[2] == vec3(14, 19, 24)",
              "(2 * mat2x2(1, 2, 3, 4) - mat2x2(1, 1, 1, 1))[1] == vec2(5, 7)",
              "transpose(mat2x3(1, 2, 3, 4, 5, 6))[2] == vec2(3, 6)",
              "determinant(mat2x2(1, 2, 3, 4)) == -2",
              "determinant(mat3x3(2, 0, 1, 1, 3, 2, 1, 1, 4)) == 18",
              "determinant(mat4x4(1, 0, 2, -1, 3, 0, 0, 5, 2, 1, 4, -3, 1, 0, 5, 0)) == 30"});
}

TEST_CASE("constructors, conversions and accesses") {
  check_true({"i32(-3.9f) == -3",
              "u32(-1f) == 0",
              "i32(1e20f) == 2147483520",
              "u32(1e20f) == 4294967040",
              "i32(1e20) == 2147483647",
              "i32(-1e20f) == -2147483648",
              "u32(-1i) == 4294967295",
              "i32(4294967295u) == -1",
              "!bool(-0.0) & bool(0.5) & bool(1 << 40)",
              "f16(true) == 1",
              "vec2i(vec2(1.5, -2.5)) == vec2(1, -2)",
              "vec4(1, vec2(2, 3), 4).wzyx == vec4(4, 3, 2, 1)",
              "vec3u(7).bg == vec2(7)",
              "vec3() == vec3(0)",
              "mat2x2f()[1] == vec2(0)",
              "mat2x2h(mat2x2f(1, 2, 3, 4))[1][0] == 3",
              "Pair(1, vec2(2, 3)).second.y == 3",
              "array<Pair, 9>()[8].second == vec2f()",
              "array(array(1, 2), array(3.5, 4))[0][1] / 4 == 0.5",
              "array(modf(1.5), modf(2.25f))[0].whole == 1f"});
}

TEST_CASE("numeric built-in functions") {
  check_true({"abs(vec2(-3, 3)) == vec2(3)",
              "abs(-2147483647i - 1i) < 0",
              "sign(vec3(-2.5, 0, 9)) == vec3(-1, 0, 1)",
              "sign(-4i) == -1",
              "round(vec4(0.5, 1.5, -2.5, 2.6)) == vec4(0, 2, -2, 3)",
              "vec3(ceil(-1.5), floor(-1.5), trunc(-1.5)) == vec3(-1, -2, -1)",
              "fract(-1.25) == 0.75",
              "clamp(vec3(-5, 1, 5), vec3(0), vec3(2)) == vec3(0, 1, 2)",
              "saturate(vec2(-1, 2)) == vec2(0, 1)",
              "max(1u, 4000000000) - min(1, 2) == 3999999999",
              "select(vec2(1, 2), vec2(3, 4), vec2(true, false)) == vec2(3, 2)",
              "any(vec2(false, true)) & !all(vec2(false, true))",
              "mix(vec2(0, 10), vec2(4, 20), 0.25) == vec2(1, 12.5)",
              "fma(2, 3, 4) == 10",
              "step(vec2(1), vec2(1, 0.5)) == vec2(1, 0)",
              "smoothstep(0, 4, 1) == 0.15625",
              "smoothstep(4, 0, -1) == 1",
              "vec4(pow(2, 10), exp2(3), log2(8), inverseSqrt(4)) == vec4(1024, 8, 3, 0.5)",
              "ldexp(vec2(1.5), vec2(3, -1)) == vec2(12, 0.75)",
              "frexp(12.0).fract == 0.75 && frexp(vec2h(12)).exp.y == 4",
              "modf(-2.25).fract == -0.25 && modf(-2.25).whole == -2",
              "quantizeToF16(2048.5) == 2048",
              "dot(vec2(2, 3), vec2(4, 5)) == 23",
              "dot(vec2(0x80000000u, 1), vec2(2, 5)) == 5",
              "cross(vec3(1, 2, 3), vec3(4, 5, 6)) == vec3(-3, 6, -3)",
              "length(vec2(3, 4)) + distance(1, -2) == 8",
              "normalize(vec2(0, -2)) == vec2(0, -1)",
              "faceForward(vec2(1, 2), vec2(1, 0), vec2(1, 0)) == vec2(-1, -2)",
              "reflect(vec2(1, -1), vec2(0, 1)) == vec2(1, 1)",
              "refract(vec2(0, -1), vec2(0, 1), 0.5) == vec2(0, -1)",
              "refract(vec2(1, 0), vec2(0, 1), 2) == vec2(0)"});
}

TEST_CASE("transcendental built-in functions") {
  check_true({"abs(vec3(sin(1), cos(1), tan(1)) - vec3(0.84147, 0.5403, 1.55741)) < vec3(1e-5)",
              "abs(vec3(sinh(1), cosh(1), tanh(1)) - vec3(1.1752, 1.54308, 0.76159)) < vec3(1e-5)",
              "abs(vec3(asin(.5), acos(.5), atan(.5)) - vec3(.5236, 1.0472, .46365)) < vec3(1e-5)",
              "abs(vec2(asinh(2), acosh(2)) - vec2(1.44364, 1.31696)) < vec2(1e-5)",
              "abs(vec2(atanh(0.5), atan2(1, -1)) - vec2(0.54931, 2.35619)) < vec2(1e-5)",
              "abs(vec3(exp(1), log(2), sqrt(2)) - vec3(2.71828, 0.69315, 1.41421)) < vec3(1e-5)",
              "abs(vec2(degrees(1), radians(90)) - vec2(57.29578, 1.5708)) < vec2(1e-5)"});
}

TEST_CASE("built-in functions on bits") {
  check_true({"countLeadingZeros(vec3(0, 1, -1)) == vec3(32, 31, 0)",
              "countTrailingZeros(vec2(0u, 8)) == vec2(32, 3)",
              "countOneBits(-1) == 32",
              "firstLeadingBit(vec4(0, -1, -9, 9)) == vec4(-1, -1, 3, 3)",
              "firstLeadingBit(vec2(0u, 0xffffffff)) == vec2(0xffffffff, 31)",
              "firstTrailingBit(vec2(0u, 12)) == vec2(0xffffffff, 2)",
              "reverseBits(1i) == -2147483648",
              "extractBits(0xf0i, 4, 4) == -1",
              "extractBits(0xf0u, 4, 4) == 15",
              "extractBits(-5, 0, 32) + extractBits(-5, 32, 0) == -5",
              "insertBits(-1, 2, 4, 4) == -209",
              "dot4I8Packed(0xff02, 0x0304) == 5",
              "dot4U8Packed(0xff02, 0x0304) == 773",
              "pack4x8snorm(vec4(1, -1, 0.5, -9)) == 0x8140817f",
              "pack4x8unorm(vec4(1, 0, 0.5, 9)) == 0xff8000ff",
              "pack2x16snorm(vec2(-1, 1)) == 0x7fff8001",
              "pack2x16unorm(vec2(1, 0.5)) == 0x8000ffff",
              "pack2x16float(vec2(1, -2)) == 0xc0003c00",
              "pack4xI8(vec4(-1, 256, 2, 3)) == 0x030200ff",
              "pack4xI8Clamp(vec4(-999, 256, 2, 3)) == 0x03027f80",
              "pack4xU8Clamp(vec4(999, 1, 2, 3)) - pack4xU8(vec4(256, 1, 2, 3)) == 255",
              "unpack4x8snorm(0x807f0081) == vec4(-1, 0, 1, -1)",
              "unpack4x8unorm(0xff) == vec4(1, 0, 0, 0)",
              "unpack2x16snorm(0x7fff8000) == vec2(-1, 1)",
              "unpack2x16unorm(0xffff0000) == vec2(0, 1)",
              "unpack2x16float(0x0001c000) == vec2(-2, 0x1p-24)",
              "unpack4xI8(0x80ff0001) == vec4(1, 0, -1, -128)",
              "unpack4xU8(0x80ff0001) == vec4(1, 0, 255, 128)",
              "bitcast<f32>(0x3fc00000) == 1.5",
              "bitcast<u32>(4000000000) == 4000000000",
              "bitcast<u32>(-2) == 0xfffffffe",
              "bitcast<i32>(-2.0) == -0x40000000",
              "bitcast<vec2u>(vec4h(1, 2, 0, -2)) == vec2(0x40003c00, 0xc0000000)",
              "bitcast<vec2h>(0x40003c00u) == vec2(1, 2)"});
}

TEST_CASE("a constant that has no value is an error") {
  check_refused({{"_ = 9223372036854775807 + 1;", "fits in 'abstract-int'"},
                 {"_ = 1i << 31;", "'1 << 31' has no value that fits in 'i32'"},
                 {"_ = 2u << 31;", "fits in 'u32'"},
                 {"_ = 1 << 63;", "fits in 'abstract-int'"},
                 {"_ = (-2147483647i - 1i) / -1;", "fits in 'i32'"},
                 {"_ = 1e38f * 10;", "fits in 'f32'"},
                 {"_ = 65504h + 16;", "fits in 'f16'"},
                 {"_ = 1.0 / 0;", "'1 / 0'"},
                 {"_ = sqrt(-1);", "'sqrt(-1)'"},
                 {"_ = log(0);", "'log(0)'"},
                 {"_ = pow(-2, 2);", "'pow(-2, 2)'"},
                 {"_ = length(vec2h(300));", "'length((300, 300))'"},
                 {"_ = normalize(vec2(0));", "normalize"},
                 {"_ = bitcast<f32>(0x7f800000);", "fits in 'f32'"},
                 {"_ = pack2x16float(vec2(1e5));", "pack2x16float"},
                 {"_ = u32(-1);", "the value -1 does not fit in 'u32'"},
                 {"_ = f16(1e5f);", "does not fit in 'f16'"},
                 {"let a = array(1, 1 << 40);", "the value 1099511627776 does not fit in 'i32'"},
                 {"_ = 2147483648i;", "too large for 'i32'"},
                 {"_ = 1e39f;", "too large for 'f32'"},
                 {"_ = 0x1.0000001p0f;", "exactly"}});
}

TEST_CASE("constant operands are checked where the result is not constant") {
  check_refused({{"_ = i / 0;", "division by zero"},
                 {"_ = u % vec2(1, 0);", "division by zero"},
                 {"i /= 0;", "division by zero"},
                 {"u <<= 32;", "at most 31"},
                 {"_ = list[3];", "index 3 is out of bounds"},
                 {"_ = v[-1];", "out of bounds"},
                 {"_ = m[2];", "out of bounds"},
                 {"_ = tail.rest[-1];", "out of bounds"},
                 {"_ = clamp(f, 2, 1);", "greater than the high limit"},
                 {"_ = smoothstep(1, 1, f);", "must differ"},
                 {"_ = ldexp(h, 17);", "at most 16"},
                 {"_ = extractBits(u, 30, 3);", "does not fit in 32 bits"},
                 {"_ = insertBits(u, u, 4294967295, 2);", "does not fit in 32 bits"},
                 {"_ = subgroupShuffleUp(f, 128);", "at most 127"},
                 {"_ = quadBroadcast(f, 4);", "at most 3"}});
  check_accepted({"_ = f / 0;", "_ = tail.rest[100];", "_ = clamp(f, 2, f);", "_ = ldexp(h, 16);",
                  "_ = extractBits(u, 33, u);", "_ = i / i32(size - 4);"});
}

TEST_CASE("the side that a short circuit skips is not evaluated") {
  check_true(
      {"!(false && 1 / 0 == 0)", "true || (true && sqrt(-1) > 1)", "true || 1i + 5000000000 > 0"});
  check_accepted({"_ = false && list[9] / 0 > 0;"});
  check_refused({{"_ = true && 1 / 0 == 0;", "division by zero"},
                 {"_ = (false && b) | (1 / 0 == 0);", "division by zero"},
                 {"_ = b && 1 / 0 == 0;", "division by zero"},
                 {"_ = false && array<bool, 1 / 0>()[0];", "division by zero"},
                 {"_ = false && 1;", "cannot apply '&&'"}});
}

// Each constant holds the one before it twice.
std::string doubling_constants(int count) {
  std::string source = "const c0 = 1;\n";
  for (int level = 1; level <= count; ++level) {
    source += heddle::concat("const c", level, " = array(c", level - 1, ", c", level - 1, ");\n");
  }
  return source;
}

TEST_CASE("constants share their parts, up to a limit") {
  std::string source = doubling_constants(20) + "fn test(i: i32) {\n";
  for (int use = 0; use < 50; ++use) {
    source += "_ = c20[i];\n";
  }
  const shader large(source + "}");
  CHECK(large.report().empty());
  CHECK(large.tree.constants.size() < 500);
  CHECK(contains(shader(doubling_constants(21)).report(),
                 "22:13: error: this constant is too large"));
}

}  // namespace expression_tests::values
