// What the separating passes write. The battery checks that it behaves as the source does.
#include <string>

#include <heddle/analysis/validate.hpp>
#include <heddle/transform/flatten.hpp>
#include <heddle/transform/thread_context.hpp>
#include <heddle/wgsl/emitter.hpp>

#include "analysis/support.hpp"

namespace separation_test {

using namespace analysis;
using heddle::separation;

// The last function of the result, on one line. It must read again.
template <class Pipeline>
std::string lowered(std::string_view source, const Pipeline& passes) {
  wgsl_shader shader(
      heddle::concat("var<private> n: i32; var<private> a: array<i32, 4>;"
                     "fn bump() -> i32 { n++; return n; } fn pure(x: i32) -> i32 { return x; }",
                     source));
  heddle::diagnostics messages;
  REQUIRE(passes.run(shader.host, messages));
  const wgsl_shader again(heddle::wgsl::emit(shader.tree, messages));
  std::istringstream words(again.source.substr(again.source.rfind("fn ")));
  std::string line;
  for (std::string word; words >> word;) {
    line += (line.empty() ? "" : " ") + word;
  }
  return line;
}

std::string separated(std::string_view source, separation policy) {
  return lowered(source, heddle::pipeline(heddle::simplify_loop_conditions{policy},
                                          heddle::separate_expressions{policy}));
}

TEST_CASE("flat code is what flatten leaves, and no less") {
  for (const char* body : {"n += bump();", "n = pure(n) + 1;", "if n > 0 && bump() > 0 { }",
                           "while n < 4 { n++; }", "a[pure(n)] = 1;"}) {
    INFO(body);
    wgsl_shader shader(heddle::concat(
        "var<private> n: i32; var<private> a: array<i32, 4>; fn bump() -> i32 { n++; return n; }"
        "fn pure(x: i32) -> i32 { return x; } fn f() { ",
        body, " }"));
    const heddle::checked check{heddle::validate{}};
    const bool was_flat =
        bool(heddle::pipeline(heddle::assume<heddle::flat_code>{})(shader.host, check));
    CHECK(was_flat == (std::string_view(body) == "n += bump();"));
    CHECK(heddle::pipeline(heddle::flatten{})(shader.host, check));
  }
}

// Asks at each call whether a statement could go before it.
struct ask_at_calls {
  std::string& answers;

  void rewrite(heddle::is<heddle::category::call> /*node*/,
               const heddle::edit_cursor<heddle::ast::adapter>& at) const {
    answers += at.can_insert_before() ? 'y' : 'n';
  }
};

TEST_CASE("no statement goes before code that runs only sometimes, or many times") {
  wgsl_shader shader(
      "fn t() -> bool { return true; }"
      "fn f() { if t() && !t() { } else if t() || t() { } for (var b = t(); t(); b = t()) { t(); } "
      "}");
  std::string answers;
  CHECK(heddle::rebuild(shader.host, ask_at_calls{answers}));
  CHECK(answers == "ynynynyn");
}

TEST_CASE("only what a later effect could change is pinned") {
  CHECK(separated("fn f(x: i32) { var y = 1; a[n] = x + y + pure(n) + bump(); }",
                  heddle::where_order_matters) ==
        "fn f(x: i32) { var y = 1; let tmp_1 = n; let tmp = x + y + pure(n); a[tmp_1] = tmp + "
        "bump(); }");
  const std::string untouched =
      "fn f(x: i32) { for (var i = 0; i < pure(x); i++) { a[i] = x * pure(n); } }";
  CHECK(separated(untouched, heddle::where_order_matters) == untouched);
}

TEST_CASE("the side_effects policy leaves pure operands nested") {
  CHECK(separated("fn f(x: i32) -> i32 { return (x + 1) * bump(); }", separation::side_effects) ==
        "fn f(x: i32) -> i32 { let tmp = bump(); return (x + 1) * tmp; }");
}

TEST_CASE("a side of && that is never evaluated stays where WGSL does not check it") {
  const std::string source = "fn f(x: i32) -> bool { const k = 0; return k > 0 && x / k == 0; }";
  CHECK(separated(source, separation::everything) == source);
}

TEST_CASE("a loop's test does not come under the filter of its body") {
  CHECK(contains(separated("fn f(x: bool) { while x @diagnostic(off, derivative_uniformity) { } }",
                           separation::everything),
                 "loop { if !x { break; } @diagnostic"));
}

TEST_CASE("an entry point initialises only the variables that it reaches") {
  constexpr auto threaded =
      heddle::pipeline(heddle::thread_context{heddle::threading::invocation_variables});
  CHECK(lowered("var<private> used = 5; var<private> unused = 6; fn other() { unused++; }"
                "@compute @workgroup_size(1) fn main() { used += bump() + pure(1); }",
                threaded) ==
        "fn main() { var context: Context; context.used = 5; context.used += bump(&context) + "
        "pure(1); }");
}

TEST_CASE("in WGSL, a variable whose address is taken stays out of the context") {
  constexpr auto threaded =
      heddle::pipeline(heddle::thread_context{heddle::threading::invocation_variables});
  CHECK(lowered("fn set_one(p: ptr<private, i32>) { *p = 1; } fn f() { set_one(&a[n]); }",
                threaded) == "fn f(context: ptr<function, Context>) { set_one(&a[context.n]); }");
}

TEST_CASE("in WGSL, a variable whose type has no name stays out of the context") {
  constexpr auto threaded =
      heddle::pipeline(heddle::thread_context{heddle::threading::invocation_variables});
  CHECK(lowered("var<private> parts = frexp(1f); fn f() { n = parts.exp; }", threaded) ==
        "fn f(context: ptr<function, Context>) { context.n = parts.exp; }");
}

TEST_CASE("the parts of a moved variable, and pointers to them, are in its new address space") {
  const auto policy =
      GENERATE(heddle::threading::all_variables, heddle::threading::invocation_variables);
  wgsl_shader shader(R"(var<private> grid: array<array<vec2i, 2>, 2>; var<private> lent: i32;
    fn set_one(p: ptr<private, i32>) { *p = 1; }
    @compute @workgroup_size(1) fn main() { let p = &lent; set_one(p); grid[lent][1].x++; })");
  heddle::diagnostics messages;
  heddle::thread_context{policy}.run(shader.host, messages);
  int private_places = 0;
  heddle::for_each_node(shader.host, shader.host.root(), [&](heddle::ast::node_id id) {
    private_places += shader.tree[id].space == heddle::address_space::private_ ? 1 : 0;
  });
  // `lent` twice and `*p`, if it stays.
  CHECK(private_places == (policy == heddle::threading::all_variables ? 0 : 3));
  CHECK(wgsl_shader(heddle::wgsl::emit(shader.tree, messages)).tree.root);
}

}  // namespace separation_test
