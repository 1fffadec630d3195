// The class tree's own compiler, and the passes that the battery does not cover.
#include <heddle/analysis/uniformity.hpp>
#include <heddle/transform/prune_unused.hpp>
#include <heddle/transform/rename.hpp>

#include "battery/battery.hpp"
#include "battery/class_tree_subject.hpp"
#include "class_tree/compiler/tokens.hpp"

namespace class_language_test {

using namespace battery;

std::string fault_of(const std::string& source) {
  try {
    class_tree_subject(source).run();
  } catch (const class_tree::error& fault) {
    return fault.what();
  }
  return "";
}

TEST_CASE("class tree: mistakes are located") {
  CHECK(fault_of("int a = @;") == "1:9: error: unexpected character");
  CHECK(fault_of("void f() {") == "1:11: error: expected an expression, but found the end");
  CHECK(fault_of("int f() {\n  return true; }") ==
        "2:10: error: expected 'int', but this is 'bool'");
  CHECK(fault_of("void f() { a = 1; }") == "1:12: error: no variable or function is named 'a'");
  CHECK(fault_of("void f(int a) { int a; }") == "1:21: error: 'a' is already declared");
  CHECK(fault_of("void f() { break; }") == "1:12: error: 'break' is outside any loop");
  CHECK(contains(fault_of("void f(const int a) { a++; }"), "not a variable that can be written"));
  CHECK(contains(fault_of("shared int a; void f() { &a; }"), "only to memory of one invocation"));
  CHECK(contains(fault_of("int a = " + repeat("(", 5000)), "nested too deeply"));
  CHECK(contains(fault_of("int[99999][99999] a;"), "too large"));
}

TEST_CASE("class tree: the interpreter reports faults") {
  CHECK(contains(fault_of("compute void main() { int* p; *p = 1; }"), "null"));
  CHECK(contains(fault_of("compute void main() { int[2] a; a[-1]; }"), "out of range"));
  CHECK(contains(fault_of("compute void main() { 1 / 0; }"), "divides by zero"));
  CHECK(contains(fault_of("compute void main() { int a; a %= a; }"), "divides by zero"));
  CHECK(contains(fault_of("compute void main() { ~2147483647 / -1; }"), "overflows"));
  CHECK(contains(fault_of("compute void main() { main(); }"), "recursive"));
  CHECK(contains(fault_of("compute void main() { int* p; { int a; p = &a; } *p; }"),
                 "dead local 'a'"));
}

TEST_CASE("class tree: the interpreter checks shifts and loops as it is told") {
  const auto shift = class_tree::parse("compute void main() { 1 << 32; }");
  CHECK_THROWS_AS(class_tree::run(*shift, {.checks_shifts = true}), class_tree::error);
  const auto loop = class_tree::parse("compute void main() { int i; while (i++ < 5) {} }");
  CHECK_NOTHROW(class_tree::run(*loop, {.loop_budget = 5}));
  CHECK_THROWS_AS(class_tree::run(*loop, {.loop_budget = 4}), class_tree::error);
}

TEST_CASE("class tree: the interpreter logs effects in the order that it is given") {
  const class_tree_subject program(
      "buffer B { int[4] words; }; native int f(int a);"
      "compute void main() { barrier(); words[2] = f(1) - f(2) + 7 / 2 % 2 + (1 << 33 >> 1); }");
  using log = std::vector<std::string>;
  CHECK(program.run().words == std::vector<std::int32_t>{0, 1, 2, 3});
  CHECK(program.run().log == log{"barrier", "f 1", "f 2", "word 2 = 2"});
  CHECK(program.run(operand_order::right_to_left).log ==
        log{"barrier", "f 2", "f 1", "word 2 = 2"});
}

TEST_CASE("class tree: printing is stable") {
  for (std::uint32_t seed = 0; seed < 10; ++seed) {
    const std::string text =
        class_tree_subject(random_program(dialect::class_tree_escaping, seed)).text();
    CHECK(class_tree_subject(text).text() == text);
  }
}

TEST_CASE("class tree: a temporary can have a struct type that is hidden where it is needed") {
  const std::string source = program_around(
      dialect::class_tree, "int first(Pair a, int b) { return a.first; }",
      "struct Pair { bool other; }; pair.first = 4; words[1] = first(pair, pair.first++);");
  CHECK(check_program<class_tree_subject>(source).words[1] == 4);
}

bool is_uniform(const std::string& main) {
  class_tree_subject program(
      "uniform U { int size; }; void wait() { barrier(); }"
      "void set(out int a, int b) { a = b; }"
      "compute(64) void main() { int n = size; " +
      main + " }");
  return heddle::uniformity_violations(program.host()).empty();
}

TEST_CASE("class tree: uniformity") {
  CHECK(is_uniform("for (int i; i < n; i++) { wait(); }"));
  CHECK(is_uniform("if (invocation_id == 0) { n; } barrier();"));
  CHECK_FALSE(is_uniform("if (invocation_id == 0) { wait(); }"));
  CHECK_FALSE(is_uniform("set(n, invocation_id); do { barrier(); } while (n > 0);"));
  CHECK_FALSE(is_uniform("int* p = &n; *p = invocation_id; if (n > 0) { barrier(); }"));
  CHECK_FALSE(is_uniform("switch (n) { case 0: n = invocation_id; case 1: if (n > 0) wait(); }"));
}

TEST_CASE("class tree: rename and prune_unused") {
  for (std::uint32_t seed = 0; seed < program_count(8); ++seed) {
    const std::string source = random_program(dialect::class_tree, seed);
    INFO(source);
    const behaviour expected = class_tree_subject(source).run();
    check_pass<class_tree_subject>(source, expected, heddle::prune_unused{});
    check_pass<class_tree_subject>(
        source, expected, heddle::rename{.is_reserved = &class_tree::is_keyword, .shorten = true});
  }
  class_tree_subject program(
      "struct A { int x; }; struct B { A a; }; struct C { int x; }; uniform U { int u; };"
      "uniform V { int v; }; int unused() { return v; } compute void main() { B b = B(A(u)); }");
  CHECK(transform(program, heddle::prune_unused{}) == no_messages);
  CHECK(program.text() ==
        class_tree_subject("struct A { int x; }; struct B { A a; }; uniform U { int u; };"
                           "compute void main() { B b = B(A(u)); }")
            .text());
}

}  // namespace class_language_test
