#include <algorithm>
#include <array>
#include <random>
#include <string>
#include <vector>

#include <heddle/analysis/validate.hpp>
#include <heddle/transform/rename.hpp>

#include "shader.hpp"

namespace rename_test {

using namespace printing_tests;

// The name of each symbol, in the order of the source.
template <class Pass>
std::string names_after(const Pass& pass, shader& input) {
  pass.run(input.host, input.messages);
  validate{}.run(input.host, input.messages);
  REQUIRE(text_of(input.messages).empty());
  std::vector<ast::symbol> symbols(input.tree.symbols.begin(), input.tree.symbols.end());
  std::ranges::sort(symbols, {}, &ast::symbol::source_offset);
  std::string names;
  for (const ast::symbol& named : symbols) {
    names += concat(names.empty() ? "" : " ", input.tree[named.name]);
  }
  return names;
}

template <class Pass>
std::string names_after(const Pass& pass, const char* source) {
  shader input(source);
  return names_after(pass, input);
}

TEST_CASE("reserved names change, to ones that are free") {
  const auto is_metal_word = [](std::string_view name) {
    return name == "half" || name == "main" || name.starts_with("mtl");
  };
  const heddle::rename pass{.is_reserved = is_metal_word, .ascii_only = true};
  CHECK(names_after(pass, "const half = 1; const half_1 = 2;") == "half_2 half_1");
  CHECK(names_after(pass, "@fragment fn main() { let mtl_x = 1; }") == "main_1 v_mtl_x");
  CHECK(names_after(pass, "const \u03b1 = 1; const u03b1 = 2; const a\U00010400 = 3;") ==
        "u03b1_1 u03b1 au10400");

  shader input("struct S { half: i32, half_1: i32 }");
  pass.run(input.host, input.messages);
  CHECK(input.print() == "struct S {\n  half_2: i32,\n  half_1: i32,\n}\n");
}

TEST_CASE("a predicate that reserves everything is an error") {
  shader input("const a = 1;");
  const auto everything = [](std::string_view) { return true; };
  heddle::rename{.is_reserved = everything}.run(input.host, input.messages);
  CHECK(input.messages.has_errors());
}

TEST_CASE("a declaration that hides a name changes only if it captures a use") {
  shader input("const a = 1; fn f() { { let b = 2; } { let c = 3; _ = a; } }");
  input.host.set_name(input.symbol("b"), "a");
  input.host.set_name(input.symbol("c"), "a");
  CHECK(names_after(heddle::rename{}, input) == "a f a a_1");
}

TEST_CASE("a continuing block sees the body, and the update of a for does not") {
  shader input(
      "var<private> a = 0; fn f() { for (; a < 1; a++) { let b = 1; }"
      "loop { let c = 1; continuing { break if a > 0; } } }");
  input.host.set_name(input.symbol("b"), "a");
  input.host.set_name(input.symbol("c"), "a");
  CHECK(names_after(heddle::rename{}, input) == "a f a a_1");
}

TEST_CASE("the scopes of C++ are stricter than WGSL's") {
  const heddle::rename pass{.scopes = scope_rules::cxx};
  const auto [source, kept, changed] = GENERATE(
      std::array{"const x = 1; fn f() { let x = x + 1; }", "x f x", "x f x_1"},
      std::array{"fn f() { for (var i = 0;; i++) { let i = 1; break; } }", "f i i", "f i i_1"},
      std::array{"struct S { a: i32 } fn f(S: S, b: S) {}", "S f S b", "S f S_1 b"});
  CHECK(names_after(heddle::rename{}, source) == kept);
  CHECK(names_after(pass, source) == changed);

  shader input("struct A { x: i32 } struct B { A: A }");
  pass.run(input.host, input.messages);
  CHECK(contains(input.print(), "A_1: A,"));
}

TEST_CASE("short names are shared by locals that never meet") {
  CHECK(names_after(heddle::rename{.shorten = true},
                    "override b = 1; const big = 2; fn one(x: i32) { { let y = x; } let z = x; }"
                    "@fragment fn main() { let w = big; }") == "b d e a c c main a");
}

// Which symbol each reference and call names.
std::vector<ast::symbol_id> uses_of(shader& input) {
  std::vector<ast::symbol_id> uses;
  for_each_node(input.host, input.tree.root,
                [&](ast::node_id id) { uses.push_back(input.host.symbol_of(id)); });
  return uses;
}

TEST_CASE("however names collide, the text binds each use as the tree does") {
  std::mt19937 random(3);
  for (int round = 0; round < 100; ++round) {
    shader input(
        "struct S { m: i32 }\nconst g = 1;\nvar<private> h: S;\n"
        "fn f(p: i32, q: S) -> i32 { var a = min(p, g); { let b = S(a); var c: S;"
        "for (var i = b.m; i < h.m; i += g) { let d = i + q.m; { let e = d + p; } }"
        "loop { let j = a; continuing { let k = j + c.m; break if k > g; } } } return a; }"
        "fn u() { let r = f(g, h); var s: vec2i; s.x = r; }");
    shader original(input.print());
    for (std::size_t index = 1; index <= input.tree.symbols.size(); ++index) {
      constexpr std::array names{"x", "y", "x_1", "min", "i32", "vec2i", "private", "loop"};
      input.host.set_name(ast::symbol_id(index), names[random() % names.size()]);
    }
    shader output(input.print());
    CAPTURE(output.source);
    REQUIRE(uses_of(output) == uses_of(original));
  }
}

}  // namespace rename_test
