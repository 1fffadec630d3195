#include <string>

#include <heddle/analysis/behaviours.hpp>
#include <heddle/analysis/call_graph.hpp>
#include <heddle/analysis/effects.hpp>

#include "analysis/support.hpp"
#include "class_tree/adapter.hpp"

namespace analyses_test {

using namespace analysis;
using heddle::behaviour;
using heddle::category;

behaviour behaviour_of(std::string_view body) {
  const auto program = class_tree::parse(heddle::concat("void f(int n) {", body, "}"));
  class_tree::adapter host{*program};
  behaviour result{};
  const heddle::behaviours all(host);
  heddle::for_each_function(host, [&](auto function) { result = all.of(function); });
  return result;
}

TEST_CASE("behaviours say how control can leave a statement") {
  constexpr behaviour either = behaviour::next | behaviour::return_;
  CHECK(behaviour_of("if (n > 0) return;") == either);
  CHECK(behaviour_of("if (n > 0) return; else return; n = 1;") == behaviour::return_);
  CHECK(behaviour_of("for (;;) { continue; }") == behaviour::none);
  CHECK(behaviour_of("while (n > 0) { return; }") == either);
  CHECK(behaviour_of("do { return; } while (n > 0);") == behaviour::return_);
  CHECK(behaviour_of("switch (n) { case 0: n = 1; default: return; }") == behaviour::return_);
  CHECK(behaviour_of("switch (n) { case 0: break; default: return; }") == either);
  CHECK(behaviour_of("switch (n) { case 0: return; }") == either);
}

constexpr std::string_view calls = R"(var<private> a: i32; var<private> b: i32;
fn top() { middle(); bottom(); bottom(); }
fn middle() { b = a; bottom(); }
fn bottom() { _ = a + a; }
fn local() -> i32 { var n = 1; n++; return n; }
fn through(p: ptr<function, i32>) { *p = 1; }
fn user() { var x = 1; var y = 2; through(&x); })";

TEST_CASE("the call graph lists callees first, and what each function names") {
  wgsl_shader shader{std::string(calls)};
  heddle::call_graph graph(shader.host);
  std::string order;
  graph.for_each_reachable(shader.function_on(3),
                           [&](auto function) { order += shader.host.name(function); });
  CHECK(order == "middlebottom");
  CHECK(graph.callees_first()[0] == shader.function_on(4));
  CHECK(graph.callees(shader.function_on(2)).size() == 2);
  CHECK(graph.variables(shader.function_on(4)).size() == 1);
  CHECK_FALSE(graph.recursive_call());
}

TEST_CASE("recursion is found, and uniformity refuses it") {
  const auto program = class_tree::parse("void f(int n) { if (n > 0) f(n - 1); }");
  class_tree::adapter host{*program};
  CHECK(heddle::call_graph(host).recursive_call());
  CHECK(contains(heddle::uniformity_violations(host).at(0).path[0].message, "recursive"));
}

TEST_CASE("effects conflict only where memory may be shared") {
  wgsl_shader shader{std::string(calls)};
  heddle::effect_analysis facts(shader.host);
  const auto of = [&](std::uint32_t line) { return facts.of_function(shader.function_on(line)); };
  CHECK(conflict(of(2), of(3)));
  CHECK_FALSE(conflict(of(3), of(4)));
  CHECK(of(5) == heddle::effects{});

  const auto body = shader.host.child(shader.find(category::function, 7), 0);
  const auto reading = [&](std::size_t slot) {
    return heddle::effects{facts.of_variable(shader.host.symbol_of(shader.host.child(body, slot)))};
  };
  CHECK(conflict(of(6), reading(0)));
  CHECK_FALSE(conflict(of(6), reading(1)));
}

}  // namespace analyses_test
