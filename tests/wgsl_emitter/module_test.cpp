#include <string>

#include <heddle/ast/dump.hpp>

#include "shader.hpp"

namespace module_test {

using namespace printing_tests;

constexpr std::string_view tidy = R"(enable f16;
diagnostic(warning, derivative_uniformity);

struct Light {
  @align(16) power: f16,
  @size(32) colour: vec3f,
}

const scale: f32 = 2;
const offset = vec2(1, 2);

@id(7) override width: u32 = 4;
override height: u32;

@group(0) @binding(1) var<storage, read_write> lights: array<Light>;
@group(0) @binding(2) var image: texture_storage_2d<rgba8unorm, write>;
var<workgroup> tile: array<atomic<u32>, (width >> 1)>;

@must_use
fn bump(p: ptr<function, vec2i>, q: ptr<function, i32>) -> i32 {
  (*q)++;
  p.x += 1;
  return (*p).y;
}

@compute @workgroup_size(width, height * 2)
fn main(
  @builtin(local_invocation_index) index: u32,
  @builtin(workgroup_id) group: vec3u,
) {
  var v: vec2i;
  var n = 0;
  let x: u32 = 1;
  let y = 1.5;
  for (var i = 0; i < 4; i++) {
    if i == 1 {
      continue;
    } else if i == 2 {
      break;
    } else {}
  }
  while n < 3 @diagnostic(off, derivative_uniformity) {
    n += 1;
  }
  loop {
    let step = bump(&v, &n);
    continuing {
      break if step > 0;
    }
  }
  switch index {
    case 1, 2: {
      atomicAdd(&tile[0], 1);
    }
    case 3, default: {}
  }
  _ = bump(&v, &n);
}
)";

TEST_CASE("a tidy shader prints as itself") {
  CHECK(shader(std::string(tidy)).print() == tidy);
}

TEST_CASE("the minified form keeps only the names that the API uses") {
  const std::string text = shader(std::string(tidy)).print({.minify = true});
  CHECK(text.size() < tidy.size() * 3 / 4);
  CHECK(text.find('\n') == text.size() - 1);
  CHECK(contains(text, "fn main("));
  CHECK(contains(text, "override height:u32;"));
  for (const std::string_view gone : {"width", "Light", "colour", "bump"}) {
    CHECK_FALSE(contains(text, gone));
  }
}

TEST_CASE("short names avoid keywords and the built-ins") {
  std::string source = "fn f() { _ = abs(1f); }\n";
  for (int index = 0; index < 12000; ++index) {
    source += concat("const c", index, " = 0;");
  }
  CHECK(contains(shader(source).print({.minify = true}), "abs(1f)"));
}

TEST_CASE("a declaration states its type unless the initialiser gives it") {
  const std::string declaration = GENERATE(
      "let a: f32 = 1 / 2;", "let a = 1.0 / 2;", "let a = 1 / 2;", "let a: u32 = 1 + 2;",
      "var a: vec2f = vec2(1, 2);", "var a = vec2(1, 2.5);", "const a: i32 = 1;",
      "var a: array<f32, 2> = array(1, 2);", "let a: f32 = -(1 + 2);", "let a = modf(1.5);");
  CHECK(contains(shader("fn f() { " + declaration + " }").print(), declaration));
}

TEST_CASE("an empty module is empty text") {
  CHECK(shader("// Nothing.").print().empty());
}

TEST_CASE("a name changes only where it would capture one that the text needs") {
  SECTION("a local that hides a built-in which is not needed") {
    const std::string source = "fn f(min: f32) -> f32 {\n  let f32 = min;\n  return f32;\n}\n";
    CHECK(shader(source).print() == source);
  }
  SECTION("a local that hides the type behind an alias") {
    CHECK(shader("alias T = f32; fn f() { let f32 = 1; var x: T; }").print() ==
          "fn f() {\n  let f32_1 = 1;\n  var x: f32;\n}\n");
  }
  SECTION("a parameter that hides the struct behind an alias") {
    CHECK(contains(shader("struct S { a: i32 } alias T = S; fn f(S: i32) { _ = T(S); }").print(),
                   "_ = S(S_1);"));
  }
  SECTION("a global that hides an enumerant") {
    CHECK(contains(shader("const read = 1; @group(0) @binding(0) var<storage> b: i32;").print(),
                   "const read_1 = 1;"));
  }
  SECTION("a global that hides a short spelling") {
    CHECK(contains(shader("struct vec2f { a: vec2<f32> }").print(), "struct vec2f {"));
    CHECK(contains(shader("@fragment fn vec2f() { var v: vec2<f32>; }").print(), "v: vec2<f32>"));
  }
}

TEST_CASE("names from another language are made legal, and the module stays as it is") {
  shader input("struct S { a: i32 } fn f(b: S) -> i32 { return b.a; }");
  input.host.set_name(input.symbol("b"), "loop");
  input.host.set_name(input.symbol("f"), "__f");
  input.host.set_member_name(input.tree.child(input.tree.root, 0), 0, "target");
  const std::string before = ast::dump(input.tree);
  CHECK(contains(input.print(), "fn _f(loop_1: S) -> i32 {\n  return loop_1.target_1;"));
  CHECK(ast::dump(input.tree) == before);
}

TEST_CASE("an entry point is never renamed") {
  shader input("@fragment fn main() {}");
  input.host.set_name(input.symbol("main"), "filter");
  CHECK(wgsl::emit(input.tree, input.messages).empty());
  CHECK(contains(text_of(input.messages), "'filter' cannot be renamed"));
}

TEST_CASE("a type that an override expression sizes stays one type") {
  const std::string text =
      shader(
          "override n = 1; alias B = array<u32, n + 1>; var<workgroup> b: B; var<workgroup> c: B;"
          "alias A = array<i32, n * 2>;"
          "var<workgroup> a: A; fn f(p: ptr<workgroup, A>) {}"
          "fn g() { f(&a); }")
          .print();
  CHECK(contains(text, "alias Sized_1 = array<i32, n * 2>;"));
}

TEST_CASE("a variable whose type has no name gets it from a call") {
  shader input("fn f(x: vec2f) { var parts = frexp(x); }");
  input.value_of("parts") = {};
  CHECK(contains(input.print(), "var parts = frexp(vec2f());"));
}

TEST_CASE("an assignment to a swizzle needs no extension in the text") {
  const auto printed = [](std::string_view statement) {
    const std::string text =
        shader(concat("var<private> a: array<vec3u, 2>; fn f(i: u32, e: vec3u) { var v = e;",
                      statement, "}"))
            .print();
    std::string squeezed = text.substr(text.find("e;") + 2);
    std::erase_if(squeezed, [](char letter) { return letter <= ' '; });
    return squeezed;
  };
  CHECK(printed("v.zx = v.xz;") == "{letvalue=v.xz;v.z=value.x;v.x=value.y;}}");
  CHECK(printed("v.yzx = e;") == "{letvalue=e;v=value.zxy;}}");
  CHECK(printed("v.zyx.xy.x = i; v.zx[i] = i;") == "v.z=i;v[vec2i(2i,0i)[i]]=i;}");
  CHECK(printed("for (v.zyx = e; i < 1; v.zyx = e) { let v = 1; }") ==
        "{{letvalue=e;v=value.zyx;}"
        "loop{ifi<1{}else{break;}{letv=1;}continuing{letvalue_1=e;v=value_1.zyx;}}}}");
  CHECK(printed("a[i].zy += i;") ==
        "{letvector=&a[i];letvalue=(*vector).zy+i;(*vector).z=value.x;(*vector).y=value.y;}}");
}

TEST_CASE("10,000 arms of else-if stay flat") {
  std::string source = "fn f(a: i32) {\n  if a == 0 {}";
  for (int arm = 1; arm < 10'000; ++arm) {
    source += concat(" else if a == ", arm, " {}");
  }
  source += "\n}\n";
  CHECK(shader(source).print() == source);
}

TEST_CASE("blocks deeper than the printer recurses keep their order") {
  std::string source = "fn f() { var n = 0;";
  for (int level = 0; level < 100; ++level) {
    source += concat("{ n = ", level, ';');
  }
  for (int level = 0; level < 100; ++level) {
    source += concat("n -= ", level, "; }");
  }
  source += '}';
  std::string text = shader(source).print();
  for (std::string* const squeezed : {&source, &text}) {
    std::erase_if(*squeezed, [](char letter) { return letter <= ' '; });
  }
  CHECK(text == source);
}

TEST_CASE("a dump shows each node with its type and value") {
  CHECK(ast::dump(shader("const a = 1u + 2;").tree) ==
        "module\n"
        "  declaration a#1 const : u32\n"
        "    binary + : u32 = 3\n"
        "      literal : u32 = 1\n"
        "      literal : u32 = 2\n");
}

}  // namespace module_test
