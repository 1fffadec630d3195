// The text stays within what a browser takes, and in proportion to the module.
#include <cstddef>
#include <string>
#include <string_view>

#include <heddle/ast/dump.hpp>
#include <heddle/ast/reflection.hpp>

#include "shader.hpp"

namespace limits_test {

using namespace printing_tests;

std::string repeat(std::string_view text, std::size_t count) {
  std::string result;
  for (std::size_t index = 0; index < count; ++index) {
    result += text;
  }
  return result;
}

// The message, which must have a place.
std::string refusal_of(std::string source, const wgsl::limits& bounds = {}) {
  shader input(std::move(source));
  CHECK(wgsl::emit(input.tree, input.messages, {.limits = bounds}).empty());
  REQUIRE(input.messages.size() == 1);
  CHECK(input.messages[0].location.line == 1);
  return input.messages[0].message;
}

TEST_CASE("a statement and its body each count as a level") {
  const auto nest = [](std::size_t branches) {
    return concat("fn f(a: bool) {", repeat("if a {", branches), "return;",
                  repeat("}", branches + 1));
  };
  CHECK(contains(shader(nest(62)).print(), "return;"));
  CHECK(contains(refusal_of(nest(63)), "more than 127 levels of statements"));
}

TEST_CASE("brackets that the printer adds count too") {
  CHECK(contains(refusal_of(concat("fn f(a: i32) { _ = ", repeat("- ", 200), "a; }")), "brackets"));
}

TEST_CASE("no list is longer than its limit") {
  CHECK(contains(refusal_of("fn f(a: u32, b: u32) {}", {.function_parameters = 1}), "parameters"));
  CHECK(contains(refusal_of("struct S { a: u32, b: u32 }", {.struct_members = 1}), "members"));
  CHECK(contains(refusal_of("struct S { a: vec2u }", {.type_depth = 1}), "nesting in a type"));
  CHECK(contains(refusal_of("fn f() { switch 1 { case 1, default {} } }", {.case_selectors = 1}),
                 "case values"));
}

TEST_CASE("a size of 2^31 or more keeps its suffix") {
  const std::string text = shader(R"(@compute @workgroup_size(0x80000000u) fn f() {}
    @group(0) @binding(0) var<storage> s: buffer<3000000000u>;)")
                               .print();
  CHECK(contains(text, "(2147483648u)"));
  CHECK(contains(text, "<3000000000u>"));
}

TEST_CASE("a deep type is built up from aliases") {
  std::string source = "override n = 1; const Type_1 = 1; alias A0 = u32;";
  for (int level = 1; level <= 200; ++level) {
    source += concat("alias A", level, " = array<A", level - 1, ", 1>;");
  }
  source += R"(alias B = array<A200, n * 2>; var<workgroup> a: B; var<workgroup> b: B;
    fn f(p: ptr<workgroup, B>) { p[0] = A200(); })";
  const bool minify = GENERATE(false, true);
  CHECK_FALSE(contains(shader(source).print({.minify = minify}), repeat("array<", 30)));
}

TEST_CASE("a long name behind an alias is not repeated") {
  const std::string name(5000, 'S');
  shader input(concat("struct ", name, " { a: u32 } alias A = ", name, "; fn f() {",
                      repeat("{ var v: array<A, 2>; }", 100), "}"));
  CHECK(input.print().size() < 2 * input.source.size());
  CHECK(ast::dump(input.tree).size() < 4 * input.source.size());
}

TEST_CASE("reflection that would grow as the square of the source is refused") {
  std::string source = "struct S {";
  std::string entry_points;
  for (int index = 0; index < 300; ++index) {
    source += concat("@location(", index, ") a", index, ": f32,");
    entry_points += concat("@fragment fn paint", index, "(s: S) {}");
  }
  const ast::reflection facts = ast::reflect(shader(concat(source, "}\n", entry_points)).tree);
  REQUIRE_FALSE(facts);
  CHECK(facts.diagnostics[0].location.line == 2);
  CHECK(facts.entry_points.empty());
}

}  // namespace limits_test
