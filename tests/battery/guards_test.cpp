#include "battery/guards.hpp"

#include <heddle/analysis/uniformity.hpp>
#include <heddle/core/fuse.hpp>

#include "battery/ast_subject.hpp"
#include "battery/class_tree_subject.hpp"
#include "battery/variant_tree_subject.hpp"
#include "support/small_stack.hpp"

namespace guards_test {

using namespace battery;

TEMPLATE_TEST_CASE("guards: each removes a fault that trips the interpreter", "", ast_subject,
                   class_tree_subject, variant_tree_subject) {
  check_hazard_cases<TestType>(true);
}

TEMPLATE_TEST_CASE("guards: wild programs", "", ast_subject, class_tree_subject,
                   variant_tree_subject) {
  check_wild_programs<TestType>(24, true);
}

TEMPLATE_TEST_CASE("random programs under random orders of passes", "", ast_subject,
                   class_tree_subject, variant_tree_subject) {
  check_random_orders<TestType>(6);
}

std::string compute(std::string_view items, std::string_view main) {
  return program_around(dialect::wgsl, items, main);
}

// The program must trip without the guard. With it, the printed WGSL must run as well as the tree.
behaviour guarded(const std::string& source, std::string_view name, std::uint64_t limit = 10) {
  ast_subject program(source);
  CHECK(trips(program));
  guard(program, name, limit);
  const std::string text = program.text();
  INFO(text);
  behaviour result = program.run_unguarded();
  require_same(ast_subject(text).run_unguarded(), result);
  return result;
}

bool is_changed_by(std::string_view name, const std::string& source) {
  ast_subject program(source);
  const std::string before = program.text();
  guard(program, name, 10);
  return program.text() != before;
}

TEST_CASE("value ranges: what is proved needs no guard") {
  const std::string main = GENERATE(
      "for (var i = 0; i < 2; i++) { for (var j = 1; j >= 0; j -= 1) { table[2 * i + j] = i / 2; } "
      "}",
      "var i = 0u; loop { if i >= 4 { break; } if g0 > 0 { continue; } continuing { table[i] = 1; "
      "i++; } }",
      "var i = 0; loop { table[i] = i % 3; continuing { i = i + 1; break if i > 3; } }",
      "let i = words[1]; if i < 0 || 3 < i { return; } table[i] = 8 >> u32(i);",
      "let i = u32(words[1]); table[i % 4] = table[i >> 30] & table[min(i, 3)];",
      "let i = clamp(words[1], 1, 4); table[i - 1] = 8 / i;",
      "for (var i = 0; i < words[9]; i++) { g0 = i; }", "loop { g0 = 2; break; }",
      "for (var i = 2147483647; i < 2147483647; i++) { g0 = -i; }");
  INFO(main);
  for (const std::string_view name : {"clamp-indices", "bound-loops", "guard-arithmetic"}) {
    CHECK_FALSE(is_changed_by(name,
                              "@group(0) @binding(0) var<storage, read_write> words: "
                              "array<i32, 64>; var<private> table: array<i32, 4>;"
                              "var<private> g0: i32; fn f() { " +
                                  main + " }"));
  }
}

TEST_CASE("value ranges: wrapping, pointers and later passes of a loop are seen") {
  const std::string main = GENERATE(
      "let i = u32(words[0]); if i < 2 { words[1] = table[i - 1]; }",
      "var i = 1; let p = &i; *p = 9; words[1] = table[i];",
      "var i = 1; for (var n = 0; n < 2; n++) { words[1] = table[i]; i = 9; }",
      "var i = 9; if words[0] > 0 { i = 1; } words[1] = table[i];",
      "var i = 9; loop { if words[0] == 0 { continue; } i = 1; continuing { words[1] = table[i]; "
      "break if true; } }",
      "for (var i = 3u; i >= 0; i--) { words[1] = table[i]; if i > 9 { break; } }",
      "var i = 1; switch words[0] { case 0 { i = 9; } default { i = 2; } } words[1] = table[i];");
  CHECK(guarded(compute("", main), "clamp-indices").words[1] == 7);
}

TEST_CASE("clamp indices: lengths that a buffer or an override gives") {
  const behaviour result = guarded(R"(
    struct Words { head: array<i32, 4>, tail: array<i32> }
    @group(0) @binding(0) var<storage, read_write> words: Words;
    override n = 3;
    var<workgroup> exact: array<i32, n>;
    var<workgroup> twice: array<i32, n * 2>;
    fn last(list: ptr<storage, array<i32>, read_write>) -> i32 { return list[-words.head[1]]; }
    @compute @workgroup_size(1) fn main() {
      let n = 100;
      exact[n] = 5;
      twice[9] = 6;
      words.tail[n] = 7;
      words.head[2] = last(&words.tail) * 100 + exact[2] * 10 + twice[5];
    })",
                                   "clamp-indices");
  CHECK(result.words[2] == 756);
}

TEST_CASE("guard arithmetic: the results are WGSL's") {
  const std::string main = GENERATE(
      "let v = vec3(7, -7, -2147483647 - words[1]); let q = v / -words[1]; words[1] = q.x ^ q.y ^ "
      "q.z;",
      "var v = vec2(7, -7); v %= vec2(words[0], -words[4]); words[1] = v.x * 9 + v.y;",
      "var v = vec2(7u, 9u); v /= u32(words[0]); words[1] = i32((5u % (v - 7u)).x + v.y);",
      "var x = words[3]; x <<= u32(words[63]); words[1] = (x >> u32(words[40])) + (1 << "
      "u32(words[33]));",
      "const big = 2147483647; var x = big; x++; words[1] = -x * -3 + big - words[5];",
      "let x = f32(words[9]) * 1e9; let v = vec2u(vec2(x, -x)); words[1] = i32(x) ^ i32(v.x ^ "
      "v.y);",
      "var t = table; let p = &t[advance()]; *p *= 2147483647; words[1] = t[2];",
      "words[advance() - 1] += 2147483647 * advance(); words[2] = g0;");
  INFO(main);
  const std::string source = compute("", main);
  ast_subject program(source);
  guard(program, "zero-variables", 1);
  require_same(guarded(program.text(), "guard-arithmetic"), ast_subject(source).run());
}

TEST_CASE("guard arithmetic: constant expressions stay constant") {
  CHECK_FALSE(is_changed_by("guard-arithmetic", R"(
    override n = 3;
    override half = n / 2 + 1;
    const c = 7 % -2;
    var<private> start = i32(f32(n)) << u32(half);
    var<workgroup> tile: array<i32, n * 2>;
    @compute @workgroup_size(n + 1) fn main() { const d = c * 2; tile[0] = -n; })"));
}

TEST_CASE("bound loops: the count carries from one word to the next") {
  ast_subject program(compute("", "loop { words[1] += 1; continuing { break if words[2] < 0; } }"));
  guard(program, "bound-loops", (std::uint64_t{1} << 32U) + 3);
  // No test can wait for a whole word to run out, so the word is cut down to two bits.
  const std::string text = replaced(program.text(), "passes -= 1u;", "passes = (passes - 1) & 3;");
  INFO(text);
  CHECK(ast_subject(text).run().words[1] == 1 + 3 + 4);
}

TEST_CASE("bound loops: the verdict on uniformity stays") {
  const std::string loop =
      GENERATE("for (var i = 0u; i != u; i++) { workgroupBarrier(); } x = 0;",
               "loop { x = 0; if u > 0 { break; } x = id; }",
               "loop { x = 0; continuing { break if u > 0; } }",
               "loop { x = 0; if u > 1 { if u > 2 { break; } } }",
               "loop { clear(&x); switch u { case 0 { continue; } default { } } break; }",
               "wait(&x);", "loop { if id > 0 { return; } }");
  ast_subject program(R"(
    @group(0) @binding(0) var<uniform> u: u32;
    fn clear(p: ptr<function, u32>) { *p = 0; }
    fn wait(p: ptr<function, u32>) { loop { *p = 0; if u > 1 { if u > 2 { return; } } } }
    @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) id: u32) {
      var x = id; )" + loop +
                      " if x == 0 { workgroupBarrier(); } }");
  REQUIRE(heddle::uniformity_violations(program.host()).empty());
  guard(program, "bound-loops", UINT64_MAX);
  const std::string text = program.text();
  INFO(text);
  CHECK(contains(text, "passes"));
  CHECK(heddle::uniformity_violations(ast_subject(text).host()).empty());
}

TEST_CASE("zero variables: locals on each pass, and globals") {
  const std::string main =
      "for (var i = 0; i < 3; i++) { var p: Pair; p.rest[1] += 1 + g1; "
      "words[1] = p.rest[1]; }";
  CHECK(guarded(compute("", main), "zero-variables").words[1] == 1);
}

TEST_CASE("zero variables: the invocations share out all of workgroup memory") {
  const behaviour result = guarded(R"(
    struct Bin { count: atomic<i32>, values: array<vec2i, 40> }
    @group(0) @binding(0) var<storage, read_write> words: array<i32, 64>;
    override n = 5;
    var<workgroup> single: i32;
    var<workgroup> grid: array<array<array<i32, 3>, 5>, 7>;
    var<workgroup> bins: array<Bin, 9>;
    var<workgroup> bin: Bin;
    var<workgroup> sized: array<i32, n * 3>;
    fn read() {
      let whole = grid;
      for (var i = 0; i < 9; i++) { let values = bins[i].values; words[1] = atomicLoad(&bins[i].count); }
      for (var i = 0; i < n * 3; i++) { words[2] = sized[i] + single; }
      words[3] = bin.values[39].y + atomicLoad(&bin.count);
    }
    @compute @workgroup_size(2, n) fn main(@builtin(workgroup_id) grid: vec3u) { read(); })",
                                   "zero-variables");
  CHECK(result.words[1] + result.words[2] + result.words[3] == 0);
}

TEST_CASE("zero variables: a type with too many parts is refused quickly") {
  std::string source = "struct S0 { a: atomic<u32> }\n";
  for (int level = 1; level <= 24; ++level) {
    source += heddle::concat("struct S", level, " { a: S", level - 1, ", b: S", level - 1, " }\n");
  }
  ast_subject program(source +
                      "var<workgroup> w: S24; @compute @workgroup_size(1) fn main() { _ = &w; }");
  CHECK(contains(run_pass(program, "zero-variables"), "'w' is too complex to set to zero"));
}

TEST_CASE("demote to helper: no write follows a discard, and the derivatives go on") {
  const std::string source = R"(
    struct Words { plain: array<i32, 62>, count: atomic<i32>, lock: atomic<i32> }
    @group(0) @binding(0) var<storage, read_write> words: Words;
    var<private> calls = 0;
    fn next() -> i32 { calls++; if calls == 4 { discard; } return calls; }
    fn store(p: ptr<storage, i32, read_write>) { *p = i32(dpdx(f32(next()))); }
    @fragment fn main() -> @location(0) vec4f {
      for (var i = 0; i < 3; words.plain[i] += 1) {
        store(&words.plain[10 + next()]);
        words.plain[20 + i] = atomicAdd(&words.count, 2);
        i++;
      }
      if atomicCompareExchangeWeak(&words.lock, 63, 1).exchanged { atomicStore(&words.count, 0); }
      return vec4f(dpdx(f32(next())));
    })";
  const behaviour expected = ast_subject(source).run();
  REQUIRE(ast_subject(source).run_unguarded().words != expected.words);
  const bool defers = GENERATE(true, false);
  ast_subject program(source);
  REQUIRE(transform(program, heddle::demote_to_helper{defers}) == no_messages);
  const std::string text = program.text();
  INFO(text);
  const behaviour actual = ast_subject(text).run_unguarded();
  CHECK(actual.words == expected.words);
  CHECK(std::ranges::count(actual.log, "derivative") == 4);
  CHECK((actual.log.back() == "discard") == defers);
}

TEST_CASE("guards: local ones share one rebuild and one analysis") {
  const std::string source = wild_program(dialect::wgsl, 5, temper::wild, true);
  ast_subject program(source);
  heddle::value_ranges ranges(program.host());
  heddle::index_clamper clamper(program.host(), ranges);
  heddle::arithmetic_guard arithmetic(program.host(), ranges);
  heddle::declaration_zeroer<heddle::ast::adapter> zeroer;
  heddle::diagnostics messages;
  heddle::rebuild(program.host(), program.tree().root, heddle::fuse(zeroer, clamper, arithmetic),
                  messages);
  clamper.finish(messages);
  arithmetic.finish(messages);
  REQUIRE(text_of(messages) == no_messages);
  require_same(program.run_unguarded(),
               ast_subject(wild_program(dialect::wgsl, 5, temper::tame, true)).run());
}

TEST_CASE("guards: long chains need only a small stack") {
  const std::string source =
      compute("", "var x = words[1]; " + repeat("if x > 1 { x--; } else ", 2'000) + "{} words[x" +
                      repeat(" + x", 20'000) + "] = 1;");
  CHECK(on_small_stack([&] {
          ast_subject program(source);
          std::string messages;
          for (const std::string_view name : every_guard) {
            messages += run_pass(program, name);
          }
          return messages;
        }) == no_messages);
}

TEST_CASE("guards: each checker finds what its guard would change") {
  ast_subject program(R"(
    @group(0) @binding(0) var<storage, read_write> words: array<i32, 64>;
    @fragment fn main() { var x: i32; while x != 3 { discard; words[x] = x / x; } })");
  const auto errors = [&]<class Property>(Property /*property*/) {
    heddle::diagnostics messages;
    Property::check(program.host(), messages);
    return messages.error_count();
  };
  CHECK(errors(heddle::indices_in_range{}) == 1);
  CHECK(errors(heddle::defined_arithmetic{}) == 1);
  CHECK(errors(heddle::finite_loops{}) == 1);
  CHECK(errors(heddle::initialised_variables{}) == 1);
  CHECK(errors(heddle::masked_writes{}) == 1);
}

}  // namespace guards_test
