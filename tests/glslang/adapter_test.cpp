#include <set>
#include <string>

#include <heddle/adapters/glslang.hpp>
#include <heddle/adapters/glslang/shader.hpp>
#include <heddle/analysis/validate.hpp>
#include <heddle/host/typing.hpp>

#include "support/catch.hpp"

namespace adapter_test {

using namespace heddle;
using host_type = glsl::adapter;

static_assert(editing_tier<glsl::tree_adapter> && has_kinds<glsl::tree_adapter>);
static_assert(semantics_tier<host_type> && compares_types<host_type>);
static_assert(makes_variables<host_type> && makes_statements<host_type>);
static_assert(makes_branches<host_type> && makes_loops<host_type>);
static_assert(makes_copies<host_type> && makes_contexts<host_type>);
static_assert(types_tier<host_type>);

// A subtree as `category(child, ...)`, with `-` for an empty slot and names for references.
std::string outline(host_type& host, TIntermNode* node) {
  if (node == nullptr) {
    return "-";
  }
  if (host.category(node) == category::reference) {
    return std::string(host.name(host.symbol_of(node)));
  }
  std::string text(name_of(host.category(node)));
  for (std::size_t slot = 0; slot < host.child_count(node); ++slot) {
    text += (slot == 0 ? "(" : ", ") + outline(host, host.child(node, slot));
  }
  return host.child_count(node) == 0 ? text : text + ")";
}

std::string outline_of(const std::string& statement) {
  const glsl::shader shader(
      "#version 450\nint i; bool c; vec4 v; struct S { int a; } s; void f() {}\n"
      "void main() {" +
          statement + "}",
      EShLangFragment);
  INFO(shader.diagnostics());
  REQUIRE(shader);
  host_type host(shader.unit());
  return outline(host, host.child(host.child(host.child(host.root(), 1), 0), 0));
}

TEST_CASE("glslang's children appear in the canonical slots") {
  CHECK(outline_of("for (i = 0; c; i++) break;") ==
        "block(assignment(i, literal), loop(-, c, break, increment(i)))");
  CHECK(outline_of("while (c) {}") == "loop(-, c, -, -)");
  CHECK(outline_of("do continue; while (c);") == "do-while(continue, c)");
  CHECK(outline_of("if (c) {} else discard;") == "branch(c, -, discard)");
  CHECK(outline_of("switch (i) { case 1: default: return; }") ==
        "switch(i, case clause(literal, -), case clause(-), block(return(-)))");
  CHECK(outline_of("v.xy += vec2(s.a, v[i]);") ==
        "compound assignment(swizzle(v), construct(construct(member(s)), index(v, i)))");
  CHECK(outline_of("i = c && !c ? abs(i) : min(i, -i);") ==
        "assignment(i, conditional(logical and(c, unary(c)), intrinsic(i), "
        "intrinsic(i, unary(i))))");
}

TEST_CASE("a void selection is a conditional only where an expression stands") {
  CHECK(outline_of("c ? f() : f();") == "branch(c, call, call)");
  CHECK(outline_of("(c ? f() : f()), i++;") == "comma(conditional(c, call, call), increment(i))");
}

TEST_CASE("global initialisers become the first statements of main") {
  const glsl::shader shader("#version 450\nint a = 1; void main() { a++; } int b = a;",
                            EShLangCompute);
  host_type host(shader.unit());
  CHECK(outline(host, host.root()) ==
        "module(function(block(block(assignment(a, literal)), block(assignment(b, a)), "
        "increment(a))))");
}

TEST_CASE("a node that glslang shares gets a copy for each parent") {
  const glsl::shader shader(R"(#version 450
    layout(constant_id = 0) const int n = 2;
    int a[n + 1];
    void main() { a[0] = a.length() * a.length(); })",
                            EShLangCompute);
  const auto count_repeats = [](auto host) {
    std::set<TIntermNode*> seen;
    std::size_t repeats = 0;
    for_each_node(host, host.root(),
                  [&](TIntermNode* node) { repeats += !seen.insert(node).second; });
    return repeats;
  };
  CHECK(count_repeats(glsl::tree_adapter(shader.unit())) == 3);
  CHECK(count_repeats(host_type(shader.unit())) == 0);
}

struct count_loops {
  int loops = 0;

  void enter(const glslang::TIntermLoop& /*loop*/) { ++loops; }
};

TEST_CASE("a hook takes one of glslang's own classes") {
  const glsl::shader shader("#version 450\nvoid main() { for (;;) { do {} while (false); } }",
                            EShLangCompute);
  glsl::tree_adapter host(shader.unit());
  count_loops counter;
  heddle::walk(host, counter);
  CHECK(counter.loops == 2);
}

TEST_CASE("an edit keeps the loop's node and outlives another shader's pool") {
  const glsl::shader shader("#version 450\nint i; void main() { while (i < 2) i++; }",
                            EShLangCompute);
  host_type host(shader.unit());
  TIntermNode* const loop = host.child(host.child(host.child(host.root(), 0), 0), 0);
  loop->getAsLoopNode()->setUnroll();
  {
    glslang::TPoolAllocator other;
    const glsl::pool_scope scope(other);
    host.put(loop, loop_slot::condition, host.make_not(host.take(loop, loop_slot::condition)));
    host.put(loop, loop_slot::update, host.take(loop, loop_slot::body));
  }
  CHECK(outline(host, loop) == "loop(-, unary(binary(i, literal)), -, increment(i))");
  CHECK(loop->getAsLoopNode()->getUnroll());
}

TEST_CASE("validate sees a corrupted glslang tree") {
  const glsl::shader shader("#version 450\nint i; void main() {\n if (i < 2) i++; }",
                            EShLangCompute);
  host_type host(shader.unit());
  TIntermNode* const branch = host.child(host.child(host.child(host.root(), 0), 0), 0);
  TIntermNode* const test = host.child(branch, branch_slot::condition);
  SECTION("a node with two parents") {
    host.put(test, 1, host.child(test, 0));
  }
  SECTION("a missing operand") {
    host.take(test, 1);
  }
  SECTION("a condition that is not boolean") {
    host.put(branch, branch_slot::condition, host.take(test, 0));
  }
  SECTION("an operator of another class") {
    test->getAsOperator()->setOp(glslang::EOpReturn);
  }
  diagnostics messages;
  validate{}.run(host, messages);
  REQUIRE(messages.has_errors());
  CHECK(messages[0].location.line == 3);
}

TEST_CASE("glslang's errors are located") {
  const glsl::shader shader("#version 450\nvoid main() {\n  missing = 1;\n}", EShLangCompute);
  REQUIRE_FALSE(shader);
  CHECK(shader.diagnostics()[0].location.line == 3);
  CHECK(shader.diagnostics()[0].message == "'missing' : undeclared identifier");
  CHECK_FALSE(glsl::shader("", EShLangCompute));
}

}  // namespace adapter_test
