// Ref to ptr and ptr to ref on the reference AST.
#include <cstdint>
#include <string>

#include "ssa/random_ir.hpp"
#include "ssa/support.hpp"

namespace pointers_test {

using namespace ssa_tests;
namespace ast = heddle::ast;

std::string shader(const std::string& body) {
  return R"(@group(0) @binding(0) var<storage, read_write> words: array<i32, 64>;
struct Pair { lanes: vec4i, row: array<i32, 4> }
var<private> pairs: array<Pair, 4>;
var<private> n = 0;
fn next() -> i32 { n++; words[10 + n] = n * 100; return n; }
fn same(i: i32) -> i32 { return i; }
fn flip() -> bool { n += 2; return true; }
@compute @workgroup_size(1) fn main() {)" +
         body + "}";
}

// Returns what the program does, which both passes must keep.
battery::behaviour check_round_trip(const std::string& source) {
  INFO("source:\n" << source);
  battery::ast_subject program(source);
  battery::behaviour expected = program.run();
  REQUIRE(run_checked(program.host(), heddle::ref_to_ptr{}) == no_messages);
  battery::require_same(program.run(), expected);
  battery::require_behaviour(program, run_checked(program.host(), heddle::ptr_to_ref{}), expected);
  return expected;
}

std::string after_round_trip(const std::string& source) {
  battery::ast_subject program(source);
  REQUIRE(run_checked(program.host(), heddle::ref_to_ptr{}, heddle::ptr_to_ref{}) == no_messages);
  return battery::ast_subject(program.text()).text();
}

TEST_CASE("each effect in a target runs once, and in its order") {
  const auto [body, expected] = GENERATE(table<std::string, std::int32_t>({
      {"words[next()] += 5;", 6},
      {"words[next()]++;", 2},
      {"n += next(); words[1] = n;", 1},
      {"pairs[n].lanes[next()] += 7; words[1] = pairs[0].lanes.y;", 7},
      {"pairs[next()].lanes.z -= next(); words[1] = pairs[1].lanes[2];", -2},
      {"pairs[0].lanes[n] = next(); words[1] = pairs[0].lanes.x;", 1},
      {"for (words[next()] += 3; n < 1; ) {}", 4},
      {"for (var i = 0; i < 3; words[next()] *= 9) { i++; let next = 0; if i == 1 { continue; } }",
       9},
      {"for (; words[1] < 4; words[same(1)]++) {}", 4},
      {"loop { continuing { words[next()] += 2; break if n > 1; } }", 3},
      {"if (n == 1 && flip()) || flip() { words[1] = n; }", 2},
      {"var i = 1; let p = &words[i]; i = 2; *p = 8;", 8},
      {"let p = &pairs[1]; p.row[2] = 4; p.lanes.x += 1; words[1] = (*p).row[2] + p.lanes[0];", 5},
  }));
  CHECK(check_round_trip(shader(body)).words[1] == expected);
}

TEST_CASE("an address and a dereference cancel") {
  const std::string text =
      after_round_trip("fn f(p: ptr<function, i32>) { var x = *&*p; let q = &*&x; *&x = *q; }");
  CHECK(contains(text, " = *p;"));
  CHECK(contains(text, " = &x;"));
  CHECK(contains(text, "  x = *q;"));
}

TEST_CASE("handles, atomics, swizzles and unsized arrays come back as they were") {
  const std::string source = R"(
struct Data { count: atomic<u32>, values: array<vec4f> }
@group(0) @binding(0) var<storage, read_write> data: Data;
@group(0) @binding(1) var image: texture_2d<f32>;
@fragment fn main() -> @location(0) vec4f {
  _ = &data;
  _ = image;
  let last = arrayLength(&data.values) - atomicAdd(&data.count, 1u);
  return textureLoad(image, vec2i(data.values[last].zy.yx), 0) * data.values[0].xyz[last];
})";
  CHECK(after_round_trip(source) == battery::ast_subject(source).text());
}

TEST_CASE("a pointer to a buffer keeps the type that it is passed as") {
  CHECK(contains(after_round_trip(R"(
@group(0) @binding(0) var<storage> bytes: buffer<64>;
fn any_size(p: ptr<storage, buffer>) {}
fn half(p: ptr<storage, buffer<32>>) { any_size(&*p); }
fn f() { half(&bytes); any_size(&bytes); })"),
                 "half(&bytes);"));
}

TEST_CASE("ptr to ref refuses a tree in reference form") {
  battery::ast_subject program("fn f() {\n  var x = 1;\n  _ = x;\n}");
  CHECK(run_checked(program.host(), heddle::ptr_to_ref{})
            .starts_with("3:7: error: this reference is not in pointer form"));
}

TEST_CASE("a subscript cannot change a value that was loaded before it") {
  battery::ast_subject program(shader("let row = words; words[1] = row[next() + 10];"));
  REQUIRE(run_checked(program.host(), heddle::ref_to_ptr{}) == no_messages);
  // No WGSL lowers to `load(words)[next() + 10]`, so put the load in place of `row`.
  ast::adapter& host = program.host();
  const ast::node_id body = host.child(program.tree().children(host.root()).back(), 0);
  const ast::node_id loaded = heddle::clone(host, host.child(host.child(body, 0), 0));
  host.put(host.child(host.child(body, 1), 1), 0, loaded);
  REQUIRE(program.run().words[1] == 11);
  CHECK(contains(run_checked(host, heddle::ptr_to_ref{}), "needs separate_expressions first"));
  const std::string messages = run_checked(host, heddle::simplify_loop_conditions{},
                                           heddle::separate_expressions{}, heddle::ptr_to_ref{});
  REQUIRE(messages == no_messages);
  CHECK(program.run().words[1] == 11);
}

TEST_CASE("pointers that are kept in memory survive both passes") {
  for (std::uint32_t seed = 1; seed < 8; seed += 2) {
    CAPTURE(seed);
    ir subject(random_ir(seed, true));
    REQUIRE(run_checked(subject.host, heddle::ptr_to_ref{}) == no_messages);
    ast::module tree;
    REQUIRE(import_into(tree, subject.host) == no_messages);
    ast::adapter host{tree};
    REQUIRE(run_checked(host, heddle::ref_to_ptr{}, heddle::ptr_to_ref{}) == no_messages);
    battery::require_same(battery::interpret(tree), behaviour_of(subject.program));
  }
}

TEST_CASE("random WGSL does the same in pointer form and back") {
  for (std::uint32_t seed = 0; seed < battery::program_count(16); ++seed) {
    CAPTURE(seed);
    check_round_trip(battery::random_program(battery::dialect::wgsl, seed));
  }
}

}  // namespace pointers_test
