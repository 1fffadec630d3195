// Small sources that could ask for a huge output.
#include <string>

#include "msl/support.hpp"

namespace msl_test::cost {

// The lines are `line(0)`, `line(1)` and so on.
template <class Line>
std::string lines(int count, Line line) {
  std::string whole;
  for (int index = 0; index < count; ++index) {
    whole += concat(line(index), '\n');
  }
  return whole;
}

std::string doubling_constants(int count) {
  return "const c0 = array(1u, 2);\n" + lines(count, [](int index) {
           return concat("const c", index + 1, " = array(c", index, ", c", index, ");");
         });
}

TEST_CASE("a large constant is written once") {
  const std::string uses = lines(50, [](int /*index*/) { return "{ var v = c8[0]; }"; });
  CHECK(metal(concat(doubling_constants(8), "fn f() {", uses, '}')).count("{1u, 2u}") == 128);
}

TEST_CASE("a constant that repeats its parts too often is refused at its use") {
  text(refusal(doubling_constants(18) + "fn f() { var v = c18[0]; }"))
      .has("20:21: error: this constant is too large to write out");
}

TEST_CASE("long names of types and members are not repeated") {
  const std::string name(5000, 'n');
  const std::string aliases = lines(
      100, [](int index) { return concat("alias A", index + 1, " = array<A", index, ", 1>;"); });
  const std::string uses = lines(200, [](int /*index*/) { return "{ var v: A100; _ = A0(x); }"; });
  const std::string source = concat("struct S", name, " { m", name, ": f32 } alias A0 = S", name,
                                    ';', aliases, "fn f(x: f32) {", uses, '}');
  CHECK(translate(source).text.size() < 2 * source.size());
}

TEST_CASE("a chain of functions with more buffers than slots is refused only for an entry point") {
  const std::string chain =
      "fn g0() {}" + lines(100, [](int index) {
        return concat("@group(0) @binding(", index, ") var<storage, read_write> p", index,
                      ": array<u32>; fn g", index + 1, "() { p", index, "[1]++; g", index, "(); }");
      });
  CHECK(translate(chain + "@fragment fn f() { g30(); }").entry_points[0].resources.size() == 30);
  text(refusal(chain + "@fragment fn f() { g100(); }")).has("can use only 31 buffers");
}

TEST_CASE("more values between stages than any GPU passes are refused") {
  const std::string members =
      lines(125, [](int index) { return concat("@location(", index, ") a", index, ": f32,"); });
  text(refusal(concat("struct S {", members, "} @fragment fn f(s: S) {}")))
      .has("error: Metal passes at most 124 values between stages");
}

TEST_CASE("nothing follows an unsized member") {
  metal(
      "struct B { v: vec3u, n: u32, tail: array<u32> }"
      "@group(0) @binding(0) var<storage, read_write> b: B; fn f() { b.tail[b.n] = 7; }")
      .has("uint tail[1]; };");
}

TEST_CASE("a store of a vec3 may have an operand with an effect") {
  metal(
      "struct B { v: vec3u } @group(0) @binding(0) var<storage, read_write> b: B;"
      "var<workgroup> a: atomic<u32>;"
      "@compute @workgroup_size(1) fn f() { b.v = vec3u(atomicAdd(&a, 1)); }")
      .has("packed_uint3*>(&b.v) = ");
}

}  // namespace msl_test::cost
