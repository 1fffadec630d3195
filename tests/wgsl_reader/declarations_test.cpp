#include "verdicts.hpp"

namespace reader_tests {

TEST_CASE("directives") {
  accepts({"enable f16, subgroups,; requires buffer_view; const a = 1h;",
           "enable subgroup_size_control; fn f() { _ = subgroupElect(); }",
           "diagnostic(off, a.b); diagnostic(off, a.b);"});
  refuses({{"enable $f61;", "did you mean 'f16'"},
           {"requires $magic;", "unknown language extension"},
           {"const a = 1; $enable f16;", "before every declaration"},
           {"diagnostic($loud, a.b);", "unknown severity"},
           {"diagnostic(off, a.b); diagnostic(info, $a.b);", "already has a severity"},
           {"@diagnostic(off, a.b) @diagnostic(off, $a.b) fn f() {}", "already has a severity"}});
  const reading unknown("diagnostic(off, derivative_uniformty);");
  CHECK(unknown.is_valid);
  CHECK(contains(unknown.report(), "warning: unknown diagnostic rule"));
}

TEST_CASE("names") {
  accepts({"const a = b; const b = S(1).c; struct S { c: T } alias T = i32; const c = a;",
           "const position = 1; @fragment fn f(@builtin(position) f: vec4f) {}",
           "alias f32 = i32; const a: f32 = 1i; fn min() {} fn g() { min(); }",
           "const a = 1;" + body("const a = a + 1; { const a = a + 1; const_assert a == 3; }"),
           body("for (var i = 0; i < 1; i++) { var i = 2; }")});
  refuses({{"const a = 1; fn $a() {}", "already declared"},
           {"fn f(a: i32) { let $a = 1; }", "already declared"},
           {"fn f(a: i32, $a: i32) {}", "already declared"},
           {body("let a = $a;"), "unknown name 'a'"},
           {body("{ let a = 1; } _ = $a;"), "unknown name 'a'"},
           {body("let colour = 1; _ = $color;"), "did you mean 'colour'"},
           {body("_ = $normalise(vec2f(1));"), "did you mean 'normalize'"},
           {body("let i32 = 1; var a: $i32;"), "is a value, not a type"},
           {"const a = $vec2f;", "is a type, not a value"},
           {"$let a = 1;", "use 'const'"}});
}

TEST_CASE("no declaration depends on itself") {
  refuses({{"const $a = b; const b = a;", "in terms of itself"},
           {"struct $S { a: array<S, 2> }", "in terms of itself"},
           {"struct $S { @size(S().a) a: i32 }", "in terms of itself"},
           {"fn $f() { f(); }", "recursive"}});
  CHECK(reading("fn f() { g(); }\nfn g() { f(); }").report() ==
        "1:4: error: 'f' is recursive, which WGSL does not allow\n"
        "1:10: note: 'f' uses 'g' here\n"
        "2:10: note: 'g' uses 'f' here\n");
}

TEST_CASE("types") {
  accepts({"alias A = ptr<workgroup, array<u32>>;", "alias A = ptr<storage, buffer, read_write>;",
           "alias A = texture_storage_2d<rg8uint, read_write>;", "enable f16; alias A = buffer<6>;",
           "const_assert !(false && array<i32, 1 + 1>()[1] == 0);"});
  refuses({{"alias A = $vec3;", "needs a template list"},
           {"alias A = $vec3h;", "enable f16"},
           {"alias A = vec2<$vec2f>;", "must be scalars"},
           {"alias A = mat2x2<$i32>;", "f32 or f16"},
           {"alias A = atomic<$f32>;", "i32 or a u32"},
           {"alias A = array<$array<i32>, 2>;", "cannot be an element"},
           {"alias A = array<$sampler, 2>;", "cannot be an element"},
           {"alias A = array<i32, $0>;", "greater than 0"},
           {"alias A = array<i32, $1.0>;", "i32 or a u32"},
           {"alias A = $array<i32, 1073741824>;", "too large"},
           {body("let n = 2; var a: array<i32, $n>;"), "const-expression"},
           {"alias A = buffer<$6>;", "multiple of 4"},
           {"alias A = ptr<private, i32, $read>;", "only the 'storage'"},
           {"alias A = ptr<storage, i32, $write>;", "not 'write'"},
           {"alias A = ptr<function, $array<i32>>;", "sized at run time"},
           {"alias A = texture_2d<$bool>;", "must yield"},
           {"alias A = texture_storage_2d<$read, write>;", "not a texel format"},
           {"alias A = $texture_depth_2d<f32>;", "does not take a template list"}});
}

TEST_CASE("structs") {
  refuses({{"struct S { $}", "name of a member"},
           {"struct S { a: i32$; }", "',' or '}'"},
           {"struct S { a: i32, $a: i32 }", "already declared"},
           {"struct S { $a: array<i32>, b: i32 }", "only the last"},
           {"struct S { a: array<i32> } struct T { $s: S }", "cannot have the type"},
           {"struct S { @align($12) a: i32 }", "power of 2"},
           {"struct S { $@align(8) a: vec3f }", "multiple of 16"},
           {"struct S { $@size(8) a: vec3f }", "at least 12"},
           {"struct S { $@size(8) a: array<i32> }", "cannot have @size"},
           {"struct S { @size(4) $@size(4) a: i32 }", "twice"},
           {"struct S { $@group(0) a: i32 }", "cannot be applied to a struct member"},
           {"struct S { @$alignn(4) a: i32 }", "did you mean 'align'"}});
  const reading result("struct S { @size(20) a: f32, @align(32) b: vec3f, c: u32 }");
  const auto members = result.tree.types.members(result.symbol("S").type);
  CHECK((members[1].offset == 32 && members[2].offset == 44));
  CHECK(result.tree[result.symbol("S").type].size == 64);
}

TEST_CASE("variables and address spaces") {
  const std::string bound = "@group(0) @binding(0) ";
  accepts({bound + "var<uniform> a: array<f32, 3>;", bound + "var<uniform> a: buffer<16>;",
           "override n = 2; var<workgroup> a: array<atomic<u32>, n * 2>;",
           "override n = 2; var<private> a = n + 1;", "var<immediate> a: mat2x2f;",
           bound + "var t: texture_1d<f32>; fn f() { let u = t; }"});
  refuses({{"var $a: i32;", "needs an address space"},
           {"var<function> $a: i32;", "in a function"},
           {body("var<private> $a: i32;"), "at module scope"},
           {body("var $a;"), "type or an initializer"},
           {body("let a: i32$;"), "expected '='"},
           {body("var $a: sampler;"), "no address space"},
           {"var<workgroup> $a = 1;", "can have an initializer"},
           {"var<private> a = 1; var<private> b = $a;", "override-expression"},
           {"override a = 1; const b = $a;", "const-expression"},
           {"override $a: vec2f;", "must be a scalar"},
           {"@id(1) override a = 1; @id(1) override $b = 1;", "id 1 is used twice"},
           {"@id($65536) override a = 1;", "between 0 and 65535"},
           {"@group(0) var $s: sampler;", "both @group and @binding"},
           {bound + "var<private> $a: i32;", "cannot have @group"},
           {bound + "var<storage> $a: atomic<u32>;", "'read_write'"},
           {bound + "var<storage> $a: vec2<bool>;", "host-shareable"},
           {bound + "var<uniform> $a: array<vec4f>;", "sized at run time"},
           {"override n = 2; var<private> $a: array<i32, n>;", "only 'workgroup'"},
           {"struct S { a: array<i32, 2> } var<immediate> $s: S;", "cannot contain an array"},
           {"var<workgroup> b: buffer<8>;" + body("let p: ptr<workgroup, buffer> = $&b;"),
            "as an initializer"},
           {"$const_assert 1 > 2;", "fails"},
           {body("let a = true; $const_assert true || a;"), "const-expression"}});
}

TEST_CASE("functions and calls") {
  const std::string callee = "fn g(a: u32) -> u32 { return a; } ";
  accepts({callee + body("g(1,); _ = g(g(2));")});
  refuses({{callee + body("$g();"), "takes 1 argument, not 0"},
           {callee + body("g($1.0);"), "as an argument"},
           {callee + "const a = $g(1);", "outside a function"},
           {"@must_use " + callee + body("$g(1);"), "must be used"},
           {body("$abs(1);"), "must be used"},
           {body("$vec2f();"), "must be used"},
           {"@fragment fn g() {}" + body("$g();"), "entry point"},
           {"$@must_use fn f() {}", "must return a value"},
           {"fn f($a: atomic<u32>) {}", "cannot have the type"},
           {"fn f() -> $ptr<function, i32> {}", "cannot return"},
           {"fn f($@location(0) a: f32) {}", "no entry point"},
           {"fn f() ${ {", "never closed"}});
}

}  // namespace reader_tests
