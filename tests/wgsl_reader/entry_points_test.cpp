#include "verdicts.hpp"

namespace reader_tests {

std::string vertex(std::string_view statements) {
  return concat("@vertex fn v() -> @builtin(position) vec4f { ", statements, " return vec4f(); }");
}

std::string compute(std::string_view statements) {
  return concat("@compute @workgroup_size(1) fn c() { ", statements, " }");
}

TEST_CASE("the attributes of an entry point") {
  accepts(
      {"override n = 2u; @compute @workgroup_size(n, n * 2, 1,) fn f() {}",
       "enable subgroup_size_control; @compute @workgroup_size(8) @subgroup_size(8) fn f() {}"});
  refuses({{"$@compute fn f() {}", "needs @workgroup_size"},
           {"@fragment $@workgroup_size(1) fn f() {}", "only a compute shader"},
           {"@fragment $@vertex fn f() {}", "already a fragment shader"},
           {"@compute @workgroup_size(1i, $1u) fn f() {}", "all i32 or all u32"},
           {"@compute @workgroup_size(1, 1, 1, $1) fn f() {}", "expected ')'"},
           {"@compute @workgroup_size(65536, $65536) fn f() {}", "invocations"},
           {"@compute @workgroup_size(8) @subgroup_size($8) fn f() {}", "subgroup_size_control"}});
}

TEST_CASE("inputs and outputs") {
  const std::string dual = "enable dual_source_blending; struct S { @location(0) @blend_src(0) ";
  accepts(
      {"@fragment fn f(@location(0) @interpolate(flat, either) a: u32) -> @location(0) u32 {"
       "  return a; }",
       "@fragment fn f() -> @builtin(frag_depth, less) f32 { return 1; }",
       dual + "a: vec4f, @location(0) @blend_src(1) b: vec4f }"
              "@fragment fn f() -> S { return S(); }"});
  refuses(
      {{"@fragment fn f($a: f32) {}", "exactly one of"},
       {"@fragment fn f($@location(0) a: mat2x2f) {}", "needs a number"},
       {"@fragment fn f(@location(0) $a: i32) {}", "@interpolate(flat)"},
       {"@fragment fn f(@location(0) @interpolate(flat, $center) a: f32) {}", "cannot use"},
       {"@fragment fn f($@builtin(position) a: vec3f) {}", "must have the type"},
       {"@fragment fn f(@builtin(vertex_index) $a: u32) {}", "not an input of a fragment"},
       {"@fragment fn f($@builtin(primitive_index) a: u32) {}", "enable primitive_index"},
       {"@fragment fn f($@invariant @location(0) a: f32) {}", "needs @builtin(position)"},
       {"struct S { @location(0) a: f32 } @fragment fn f(s: S, @location(0) $b: f32) {}",
        "location 0 is used twice"},
       {"struct S { @builtin(front_facing) $a: bool } @fragment fn f(s: S, t: S) {}", "twice"},
       {"struct S { @location(1) a: f32, @location(1) $b: f32 }", "location 1 is used twice"},
       {"@compute @workgroup_size(1) fn f(@location(0) $a: f32) {}", "cannot use @location"},
       {"@vertex fn $f() {}", "must return @builtin(position)"},
       {"enable clip_distances; struct S { $@builtin(clip_distances) a: array<f32, 9> }", "1 to 8"},
       {dual + "$a: vec4f }", "one with @blend_src(1)"},
       {dual + "a: vec4f, @location(0) @blend_src(1) $b: f32 }", "same type"}});
}

TEST_CASE("stages restrict all that an entry point can reach") {
  accepts({"fn unused() { discard; workgroupBarrier(); }" + vertex(""),
           "@group(0) @binding(0) var<storage> a: i32;" + vertex("_ = a;")});
  refuses(
      {{compute("$discard;"), "compute shader"},
       {"fn g() { _ = $dpdx(1.0); }" + compute("g();"), "compute shader"},
       {"@fragment fn f() { $workgroupBarrier(); }", "fragment shader"},
       {"var<workgroup> a: i32; @fragment fn f() { _ = $a; }", "workgroup memory"},
       {"@group(0) @binding(0) var<storage, read_write> a: i32;" + vertex("_ = $a;"), "written"},
       {"@group(0) @binding(0) var t: texture_storage_1d<r32uint, write>;" + vertex("_ = $t;"),
        "written"}});
  CHECK(reading("fn a() { discard; }\nfn b() { a(); }\n" + vertex("b();")).report() ==
        "1:10: error: 'discard' cannot be used in a vertex shader\n"
        "2:10: note: 'a' is called here\n"
        "3:46: note: 'b' is called here\n"
        "3:12: note: 'v' is the vertex entry point\n");
}

TEST_CASE("bindings and immediates clash only in one entry point") {
  const std::string first = "@group(1) @binding(2) var a: sampler; fn g() { _ = a; }";
  accepts({first + "@group(1) @binding(2) var b: sampler;" + vertex("g();") + compute("_ = b;"),
           first + "@group(2) @binding(1) var b: sampler;" + compute("g(); _ = a; _ = b;"),
           "var<immediate> a: i32; var<immediate> b: i32;" + vertex("_ = a;") + compute("_ = b;")});
  refuses(
      {{first + "@group(1) @binding(2) var $b: sampler;" + compute("g(); _ = b;"), "the same"}});
  CHECK(contains(
      reading("var<immediate> a: i32; var<immediate> b: i32;" + compute("_ = a + b;")).report(),
      "only one immediate"));
}

TEST_CASE("pointer arguments do not alias where one of them writes") {
  const std::string two = R"(alias P = ptr<function, i32>;
    fn add(a: P, b: P) -> i32 { return *a + *b; }
    fn copy(a: P, b: P) { let to = a; *to = *b; }
    fn forward(a: P, b: P) { copy(a, b); })";
  accepts({two + body("var x = 1; var y = 2; _ = add(&x, &x); forward(&x, &y); copy(&y, &x);")});
  refuses({{two + body("var x = 1; forward(&x, $&x);"), "two arguments point into 'x'"},
           {two + body("var x: array<i32, 2>; let p = &x[0]; copy(p, $&x[1]);"), "into 'x'"},
           {two + "fn g(p: P) { copy(p, $p); }", "into 'p'"}});
}

TEST_CASE("a pointer argument does not alias a variable that the callee names") {
  const std::string variables = numbered("var<private> v", 70, ": i32;") + R"(
    fn peek() -> i32 { return v69; }
    fn put(p: ptr<private, i32>) { *p = peek(); }
    fn look(p: ptr<private, i32>) { _ = *p + peek(); })";
  const std::string others = numbered("put(&v", 69, ");");
  accepts({variables + body(others + "look(&v69);")});
  refuses({{variables + body(others + "put($&v69);"), "also uses by name"},
           {"var<workgroup> a: atomic<u32>;"
            "fn g(p: ptr<workgroup, atomic<u32>>) { atomicAdd(&a, atomicLoad(p)); }" +
                body("g($&a);"),
            "also uses by name"}});
}

}  // namespace reader_tests
