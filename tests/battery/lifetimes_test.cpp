#include <heddle/analysis/escapes.hpp>

#include "battery/battery.hpp"
#include "battery/class_tree_subject.hpp"

namespace lifetimes_test {

using namespace battery;
using heddle::preservation;

std::string around(std::string_view functions, std::string_view main) {
  return program_around(dialect::class_tree, functions, main);
}

// The names of the address-taken variables, with `!` after each that can outlive its scope.
std::string escapes_in(const std::string& source) {
  class_tree_subject program(source);
  const heddle::escape_analysis escapes(program.host());
  std::string names;
  for (class_tree::entity* variable : escapes.address_taken()) {
    names += (names.empty() ? "" : " ") + variable->name;
    names += escapes.can_outlive_scope(variable) ? "!" : "";
  }
  return names;
}

// Checks both policies against the language's own rule, and returns word 1.
std::int32_t result_of(std::string_view functions, std::string_view main) {
  const std::string source = around(functions, main);
  INFO(source);
  const behaviour expected = class_tree_subject(source).run(operand_order::left_to_right,
                                                            class_tree::lifetime::invocation);
  check_lifetimes<class_tree_subject>(source, expected);
  return expected.words[1];
}

std::string preserved(const std::string& source,
                      preservation policy = preservation::address_taken) {
  class_tree_subject program(source);
  REQUIRE(transform(program, heddle::preserve_lifetimes{policy}) == no_messages);
  return program.text();
}

TEST_CASE("separating first keeps a read that a later call's argument would overwrite") {
  class_tree_subject program(around("thread int* keep(int x) { return &x; }",
                                    "thread int* p = keep(1); words[1] = *p + *keep(2);"));
  REQUIRE(transform(program, heddle::simplify_loop_conditions{heddle::where_order_matters},
                    heddle::separate_expressions{heddle::where_order_matters},
                    heddle::preserve_lifetimes{}) == no_messages);
  CHECK(program.run(operand_order::right_to_left).words[1] == 3);
}

TEST_CASE("escapes: an address that stays within its scope") {
  CHECK(escapes_in("int f(int a) { int b, c; int* p = &c; { int* q = &a; *q = *p; } return c; }") ==
        "a c");
  CHECK(escapes_in("void put(int* p) { *p = 1; } void f() { int a; put(&a); }") == "a");
  CHECK(escapes_in("int* same(int* p) { return p; } int f() { int a; return *same(&a); }") == "a");
  CHECK(escapes_in("bool g; void f(int* p) { int a; g = p == &a; }") == "a");
  CHECK(escapes_in("int* g; compute void main() { int a; g = &a; { int b; g = &b; } }") == "a b!");
  CHECK(escapes_in("int g; int* f(int* p) { return true ? &g : &*p; }").empty());
}

TEST_CASE("escapes: each way out") {
  const std::string source = GENERATE(
      "int* f() { int a; return &a; }", "int* f(int a) { int* p = &a; int* q = p; return q; }",
      "int* g; void f() { int a; g = &a; }", "void f(int* p) { { int a; p = &a; } }",
      "void f() { for (int* p;;) { int a; p = &a; } }", "void f(out int* p) { int a; p = &a; }",
      "void f(int** p) { int a; *p = &a; }", "int* f(int* p) { int a; return (1, true ? p : &a); }",
      "int* f(int* p) { int a; int* q; return q = &a; }",
      "struct S { int[2] x; }; int* f() { S a; return &a.x[1]; }",
      "struct S { int x; }; int* f() { S a; S* p = &a; return &p->x; }",
      "struct B { int* p; }; int* f() { int a; B b = B(&a); return b.p; }",
      "int* same(int* p) { return p; } int* f() { int a; return same(same(&a)); }",
      "int* g; void keep(int* p) { g = p; } void pass(int* p) { keep(p); } void f() { int a; "
      "pass(&a); }",
      "void copy(out int* to, int* p) { to = p; } void f(int* p) { { int a; copy(p, &a); } }",
      "native void unknown(int* p); void f() { int a; unknown(&a); }",
      "int* g; compute void inner() { int a; g = &a; } compute void main() { inner(); }");
  INFO(source);
  CHECK(escapes_in(source) == "a!");
}

TEST_CASE("escapes: a pointer that is loaded through a pointer") {
  CHECK(escapes_in("int* f() { int a; int* p = &a; int** q = &p; return *q; }") == "a! p");
}

TEST_CASE("preserve lifetimes: two routes to one local") {
  const std::string functions =
      "thread int* ptr() { int local; return &local; } thread int* ptrPtr() { return ptr(); }";
  const std::string main = "int* p = ptr(); int* q = ptrPtr(); *p = 42; words[1] = *q;";
  CHECK_THROWS_AS(class_tree_subject(around(functions, main)).run(), class_tree::error);
  CHECK(result_of(functions, main) == 42);
}

TEST_CASE("preserve lifetimes: traps") {
  SECTION("the address of a part moves the whole") {
    CHECK(result_of("int* f(int i) { Pair s = Pair(7, table); return &s.rest[i]; }",
                    "words[1] = *f(2) * 10 + *f(1);") == 53);
  }
  SECTION("a declaration in a loop keeps its address and is initialised again") {
    CHECK(result_of("",
                    "int* last = &g1; int same; for (int i; i < 3; i++) { int x; x += 5;"
                    "same += int(last == &x); last = &x; } words[1] = *last * 10 + same;") == 52);
  }
  SECTION("a parameter is stored on entry") {
    CHECK(result_of("int* f(int a) { return &a; }", "int* p = f(3); f(8); words[1] = *p;") == 8);
  }
  SECTION("an inout parameter is copied back on every exit") {
    CHECK(result_of(
              "int* kept; void f(inout int a) { kept = &a; if (++*kept == 2) { return; } a *= 10; }"
              "int g(inout int a) { kept = &a; return (*kept)++; }",
              "int x = 1; f(x); f(x); const int old = g(x); words[1] = old * 100 + x;") == 3031);
  }
  SECTION("an inout parameter is hidden at an exit") {
    CHECK(result_of("int* kept; void f(inout int a) { kept = &a; a = 5; { int a; return; } }",
                    "f(g1); words[1] = g1;") == 5);
  }
  SECTION("an out parameter starts afresh") {
    CHECK(result_of("int* f(out int a) { a += 4; return &a; }", "f(g1); words[1] = *f(g1) + g1;") ==
          8);
  }
  SECTION("one of several declarators, in a loop's header") {
    CHECK(result_of("",
                    "int* p; for (int a = 1, b = a + 1, c = b; a < 3; a++) { p = &b; b += c; }"
                    "words[1] = *p;") == 6);
  }
  SECTION("variables of one name, and of local types of one name") {
    CHECK(result_of("int* f() { struct L { int x; }; L a = L(1); return &a.x; }"
                    "int* g() { struct L { bool y; }; struct M { L l; int x; }; M a = M(L(), 2);"
                    "return &a.x; }",
                    "int context = *f(); words[1] = context * 10 + *g();") == 12);
  }
}

TEST_CASE("preserve lifetimes: only functions that need the context get it") {
  CHECK(preserved("native int outside(int a);"
                  "int plain(int a) { return outside(a); }"
                  "int* first(int a) { return &a; }"
                  "int* second() { int b; int a = plain(1); return true ? &a : first(b); }"
                  "compute void main() { second(); }"
                  "compute void other() { plain(2); }") == R"(struct Context {
  int a;
  int a_1;
};
native int outside(int a);
int plain(int a) {
  return outside(a);
}
thread int* first(int a, const thread Context* context) {
  context->a = a;
  return &context->a;
}
thread int* second(const thread Context* context_1) {
  int b;
  context_1->a_1 = plain(1);
  return true ? &context_1->a_1 : first(b, context_1);
}
compute void main() {
  Context context_2;
  second(&context_2);
}
compute void other() {
  plain(2);
}
)");
}

TEST_CASE("preserve lifetimes: no empty struct is made") {
  const std::string source = "int f() { int a; return *&a; } compute void main() { f(); }";
  CHECK(preserved(source, preservation::outliving) == class_tree_subject(source).text());
  CHECK(contains(preserved(source), "struct Context"));
}

TEST_CASE("preserve lifetimes: recursion is diagnosed before any edit") {
  class_tree_subject program("int* f() { int a; f(); return &a; } compute void main() { f(); }");
  const std::string before = program.text();
  CHECK(transform(program, heddle::preserve_lifetimes{})
            .starts_with("1:19: error: 'f' is recursive"));
  CHECK(program.text() == before);
}

TEST_CASE("preserve lifetimes: checked mode sees a dangling pointer") {
  class_tree_subject program("int* f() { int a; return &a; }");
  CHECK(transform(program, heddle::assume<heddle::no_dangling_pointers>{})
            .starts_with("1:1: error: a pointer to 'a' can outlive its scope"));
}

}  // namespace lifetimes_test
