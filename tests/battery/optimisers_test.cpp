#include "battery/optimisers.hpp"

#include <cstddef>
#include <string>
#include <string_view>

#include <heddle/analysis/uniformity.hpp>

#include "battery/ast_subject.hpp"
#include "battery/class_tree_subject.hpp"
#include "battery/variant_tree_subject.hpp"

namespace optimisers_test {

using namespace battery;
using heddle::category;
using heddle::concat;

TEMPLATE_TEST_CASE("optimisers: traps", "", ast_subject, class_tree_subject, variant_tree_subject) {
  check_optimiser_traps<TestType>();
}

TEMPLATE_TEST_CASE("optimisers: random programs", "", ast_subject, class_tree_subject,
                   variant_tree_subject) {
  check_optimised_programs<TestType>(6);
}

// The printed program is read again, and must pass the uniformity analysis.
std::string valid_text(const ast_subject& program) {
  std::string text = program.text();
  INFO(text);
  ast_subject again(text);
  CHECK(transform(again, heddle::uniformity{}) == no_messages);
  return text;
}

std::string after(std::string_view pass, const std::string& source) {
  ast_subject program(source);
  REQUIRE(run_pass(program, pass) == no_messages);
  return valid_text(program);
}

// `f0` adds one, and each later function calls the one before it `calls` times.
std::string call_chain(std::size_t length, std::size_t calls, std::string_view around = "") {
  std::string functions = "fn f0() { g1++; }";
  for (std::size_t index = 1; index <= length; ++index) {
    functions += concat("fn f", index, "() {", around, around.empty() ? "" : "{",
                        repeat(concat("f", index - 1, "();"), calls), around.empty() ? "}" : "}}");
  }
  return program_around(dialect::wgsl, functions, concat("f", length, "(); words[1] = g1;"));
}

TEST_CASE("inline functions: the policies") {
  const std::string source =
      program_around(dialect::wgsl,
                     concat("fn small() { g1++; } fn large() {", repeat("g1 += 2;", 20),
                            "} fn once() { large(); small(); }"),
                     "once(); large(); small(); words[1] = g1;");
  const auto calls_left = [&](heddle::inlining policy) {
    ast_subject program(source);
    REQUIRE(transform(program, heddle::inline_functions{policy}) == no_messages);
    CHECK(program.run().words[1] == 82);
    return count_own_nodes(program.host(), category::call);
  };
  CHECK(calls_left(heddle::inlining::all) == 0);
  CHECK(calls_left(heddle::inlining::size_budget) == 2);
  CHECK(calls_left(heddle::inlining::single_calls) == 4);
}

TEST_CASE("inline functions: growth and nesting stop at their limits") {
  ast_subject doubling(call_chain(40, 2));
  CHECK(contains(transform(doubling, heddle::inline_functions{.growth_limit = 1}),
                 "the limit on growth is 4096 nodes"));
  CHECK(count_own_nodes(doubling.host(), category::call) < 4096);
  valid_text(doubling);

  ast_subject nested(after("inline-functions", call_chain(100, 1, "if g0 > 0")));
  CHECK(count_own_nodes(nested.host(), category::call) == 1);
  CHECK(nested.run().words[1] == 1);

  CHECK_FALSE(contains(after("inline-functions", call_chain(300, 1)), "fn f"));
}

TEST_CASE("inline functions: a derivative stays under its own diagnostic filters") {
  const std::string source = GENERATE(
      "@diagnostic(off, derivative_uniformity) fn f(x: f32) { if x > 0 { _ = dpdx(x); } }"
      "@fragment fn main(@location(0) x: f32) { f(x); }",
      "diagnostic(off, derivative_uniformity); fn f(x: f32) { _ = dpdx(x); }"
      "@fragment fn main(@location(0) x: f32) {"
      "  @diagnostic(error, derivative_uniformity) if x > 0 { f(x); } }");
  CHECK(contains(after("inline-functions", source), "fn f("));
}

TEST_CASE("inline functions: control flow is uniform again after an early return") {
  const std::string text = after("inline-functions", R"(
    fn f(id: u32) { workgroupBarrier(); if id > 0 { return; } for (;;) { if id > 1 { return; } } }
    @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) id: u32) {
      f(id);
      workgroupBarrier();
    })");
  CHECK_FALSE(contains(text, "fn f("));
}

TEST_CASE("inline functions: a store through a pointer to an element still makes it uniform") {
  const std::string main = GENERATE("f(&a[1]);", "let p = &a[1]; f(p);", "outer(&a[1]);");
  CHECK(contains(after("inline-functions", concat(R"(
    fn f(p: ptr<function, u32>) { *p = 0; if *p == 0 { workgroupBarrier(); } }
    fn outer(p: ptr<function, u32>) { f(p); if *p == 0 { workgroupBarrier(); } }
    @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) id: u32) {
      var a = array(id, id);)",
                                                  main, "}")),
                 "(p: ptr"));
}

TEST_CASE("merge returns: a value that only a return carries does not reach a barrier") {
  ast_subject program(R"(
    @group(0) @binding(0) var<uniform> u: u32;
    fn f(id: u32) {
      var x = 0u;
      for (var i = 0u; i < u; i++) { if i == 3 { x = id; return; } }
      if x == 0 { workgroupBarrier(); }
    }
    @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) id: u32) { f(id); })");
  CHECK(contains(run_pass(program, "merge-returns"), "warning: 'f' keeps its returns"));
  CHECK(run_pass(program, "inline-functions") == no_messages);
  valid_text(program);
}

TEST_CASE("optimisers: an entry point keeps its resources") {
  const std::string items = R"(
    @group(0) @binding(0) var<storage, read_write> counts: array<atomic<i32>>;
    @group(0) @binding(1) var image: texture_2d<f32>;
    @group(0) @binding(2) var<uniform> u: i32;
    fn count() { atomicAdd(&counts[0], 1); }
    fn ignore(t: texture_2d<f32>) {})";
  const std::string main = R"(
    @fragment fn main(@location(0) counts: f32) -> @location(0) i32 {
      if false { count(); }
      ignore(image);
      return u * 0;
    })";
  CHECK(contains(after("remove-dead-code", items + main), "_ = &counts;"));
  CHECK(contains(after("inline-functions", items + main), "_ = image;"));
  CHECK(contains(after("fold-constants", items + main), "_ = &u;"));
  ast_subject program(items + main);
  CHECK(transform(program, heddle::remove_dead_code{.keeps_resources = false}) == no_messages);
  CHECK_FALSE(contains(program.text(), "_ = "));
}

TEST_CASE("fold constants: floats and overrides") {
  const auto folded = [](std::string_view expression) {
    const std::string text = after(
        "fold-constants",
        concat(
            "override o = 2.0; const list = array(1.5f, 2.5f); fn f(x: f32) -> f32 {"
            "let zero = 0.0; let one = 1.0; let big = 3e38; let i = 1; var m = mat2x2f(); return ",
            expression, "; }"));
    const std::size_t start = text.find("return ") + 7;
    return text.substr(start, text.find(';', start) - start);
  };
  CHECK(folded("x * one - zero") == "x");
  CHECK(folded("x + -zero") == "x");
  CHECK(folded("x + zero") == "x + 0.0f");
  CHECK(folded("x * zero") == "x * 0.0f");
  CHECK(folded("(one + 16777216) - 16777216") == "0.0f");
  CHECK(folded("list[i] * vec2(one, 4)[i]") == "10.0f");
  CHECK(folded("m[i][i32(x)]") == "m[i][i32(x)]");
  CHECK(folded("big * big") == "big * big");
  CHECK(folded("sqrt(-one)") == "sqrt(-one)");
  CHECK(folded("big * o") == "big * o");
  CHECK(folded("big * (o * one)") == "3e38f * (o * one)");
  CHECK(folded("clamp(x, one, o)") == "clamp(x, one, o)");
}

TEST_CASE("remove dead code: collective operations stay") {
  const std::string text = after("remove-dead-code", R"(
    fn slope(x: f32) -> f32 { return dpdx(x); }
    @fragment fn main(@location(0) x: f32) { let a = slope(x); let b = fwidth(x); let c = sin(x); })");
  CHECK(contains(text, "_ = slope(x);"));
  CHECK(contains(text, "_ = fwidth(x);"));
  CHECK_FALSE(contains(text, "sin"));
}

TEST_CASE("inline functions: a local whose address outlives the call stays in its function") {
  class_tree_subject program(program_around(dialect::class_tree,
                                            "thread int* f() { int kept; return &kept; }",
                                            "words[1] = int(f() == f());"));
  REQUIRE(run_pass(program, "inline-functions") == no_messages);
  CHECK(count_own_nodes(program.host(), category::call) == 2);
}

}  // namespace optimisers_test
