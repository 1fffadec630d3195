// Runs random programs once for each invocation. Where the analysis accepts one, all invocations
// must meet the same barriers in the same order.
#include <algorithm>
#include <functional>
#include <random>
#include <string>

#include "analysis/support.hpp"
#include "battery/random_program.hpp"
#include "class_tree/adapter.hpp"
#include "class_tree/compiler/interpreter.hpp"

namespace uniformity_soundness_test {

using heddle::concat;

class generator {
 public:
  explicit generator(unsigned seed) : random_(seed) {}

  // Barriers anywhere, in a callee and in its caller.
  std::string program() {
    const std::string callee = block(2, {});
    can_call_ = true;
    return with_main(callee, block(3, {}));
  }

  // One barrier, which asks about a value that a callee leaves. With no other to refuse, the
  // verdict hangs on each path that the value can take to the callee's exits.
  std::string question() {
    has_barriers_ = false;
    std::string callee = loop(static_cast<int>(below(2)));
    callee += block(0, {});
    const std::string_view arguments = below(4) == 0 ? "a, a" : "a, b";
    const std::string_view asked = below(2) == 0 ? "a" : "b";
    return with_main(concat("{ ", callee, "}"),
                     concat("f(", arguments, ", c); if (", asked, " % 2 == 0) barrier(); "));
  }

 private:
  struct targets {
    bool can_break = false;
    int counter = 0;  // The number of the innermost loop's counter, if there is a loop.
  };

  std::string with_main(const std::string& callee, const std::string& body) {
    return concat("buffer Results { int[64] words; };\nvoid f(inout int a, ",
                  below(4) == 0 ? "out" : "inout", " int b, int c) ", callee,
                  "\ncompute void main() { int a = 0; int b = 1; int c = invocation_id; ", body,
                  "}");
  }

  unsigned below(unsigned bound) { return static_cast<unsigned>(random_() % bound); }
  std::string variable() { return std::string(1, "aabbc"[below(5)]); }

  std::string value() {
    if (!has_barriers_ && below(3) == 0) {
      return "c";
    }
    return below(3) == 0 ? concat(below(3)) : variable();
  }

  std::string condition() {
    const std::string test = variable();
    const std::string compared = concat(test, " % 2 == ", below(2));
    return below(5) != 0 ? compared : concat("(", compared, " && (", variable(), " = 1) == 1)");
  }

  std::string block(int depth, targets jumps) {
    std::string text = "{ ";
    for (unsigned count = 1 + below(3); count != 0; --count) {
      text += depth > 0 && below(2) == 0 ? compound(depth - 1, jumps) : simple(jumps);
    }
    return text + "} ";
  }

  // A jump that waits for a later pass of its loop sees what the back edge carries.
  std::string jump(targets jumps, std::string_view keyword) {
    return jumps.counter != 0 && below(3) != 0
               ? concat("if (n", jumps.counter, " == ", below(3), ") ", keyword)
               : std::string(keyword);
  }

  std::string simple(targets jumps) {
    const std::string target = variable();
    switch (below(10)) {
      case 0:
        return jumps.can_break ? jump(jumps, "break; ") : "";
      case 1:
        return jumps.counter != 0 ? jump(jumps, "continue; ") : "";
      case 2:
        return jumps.counter != 0 || below(2) == 0 ? jump(jumps, "return; ") : "";
      case 3: {
        const std::string first = variable();
        return can_call_ ? concat("f(", first, ", ", variable(), ", ", target, "); ") : "";
      }
      case 4:
        return has_barriers_ ? concat("barrier(); words[0] = ", ++names_, "; ")
                             : jump(jumps, "return; ");
      default: {
        const std::string_view operation = below(2) == 0 ? " = " : " += ";
        return concat(target, operation, value(), "; ");
      }
    }
  }

  std::string loop(int depth) {
    const int number = ++names_;
    const std::string counter = concat("n", number);
    const std::string start = concat("int ", counter, " = 0; ");
    const std::string test = below(2) == 0 ? "true" : condition();
    const std::string body = block(depth, {true, number});
    switch (below(3)) {
      case 0:
        return concat("for (", start, counter, " < 3 && ", test, "; ", counter, "++) ", body);
      case 1:
        return concat(start, "do ", body, "while (++", counter, " < 3 && ", test, "); ");
      default:
        return concat("for (", start, "; ", counter, "++) { if (", counter, " == 3) ",
                      below(2) == 0 ? "break; " : "return; ", body, "} ");
    }
  }

  std::string compound(int depth, targets jumps) {
    const unsigned kind = below(5);
    if (kind < 2) {
      return loop(depth);
    }
    const std::string test = kind == 2 ? variable() : condition();
    jumps.can_break = jumps.can_break || kind == 2;
    const std::string first = block(depth, jumps);
    const std::string second = block(depth, jumps);
    switch (kind) {
      case 2:
        return concat("switch (", test, " % 3) { case 0: ", first,
                      below(2) == 0 ? "case 1: " : "default: ", second, "} ");
      case 3:
        return concat("if (", test, ") ", first);
      default:
        return concat("if (", test, ") ", first, "else if (", condition(), ") ", second);
    }
  }

  std::mt19937 random_;
  int names_ = 0;
  bool can_call_ = false;
  bool has_barriers_ = true;
};

bool invocations_agree(const class_tree::program& program) {
  const std::vector<std::string> first = class_tree::run(program).log;
  return std::ranges::all_of(std::array{1, 2, 3}, [&](int id) {
    return class_tree::run(program, {.invocation_id = id}).log == first;
  });
}

TEST_CASE("a program that the analysis accepts never diverges at a barrier") {
  const auto make = GENERATE(&generator::program, &generator::question);
  int accepted_with_barriers = 0;
  int divergent = 0;
  for (unsigned seed = 0; seed < battery::program_count(300); ++seed) {
    const std::string source = std::invoke(make, generator(seed));
    INFO(source);
    const auto program = class_tree::parse(source);
    class_tree::adapter host{*program};
    const bool agree = invocations_agree(*program);
    const bool accepted = heddle::uniformity_violations(host).empty();
    REQUIRE((agree || !accepted));
    accepted_with_barriers += accepted && !class_tree::run(*program).log.empty() ? 1 : 0;
    divergent += agree ? 0 : 1;
  }
  CHECK(accepted_with_barriers > 20);
  CHECK(divergent > 10);
}

// The class tree, as if `inout` shared the caller's place.
struct sharing_adapter : class_tree::adapter {
  using class_tree::adapter::adapter;

  heddle::passing passing(heddle::node_of<class_tree::adapter> item, std::size_t slot) const {
    const heddle::passing own = class_tree::adapter::passing(item, slot);
    return own == heddle::passing::inout ? heddle::passing::reference : own;
  }
};

TEST_CASE("a reference varies if its place can be written under another name") {
  const auto [accepted, arguments] = GENERATE(std::pair{true, "x, y"}, std::pair{false, "x, x"},
                                              std::pair{false, "x, everywhere"});
  const auto program = class_tree::parse(concat(R"(int everywhere;
    void f(inout int a, inout int b) {
      b = 0; a = invocation_id; everywhere = a; if (b == 0) barrier();
    }
    void g(inout int a, inout int b) { f(a, b); }
    compute void main() { int x; int y; g()",
                                                arguments, "); }"));
  sharing_adapter host{*program};
  CHECK(heddle::uniformity_violations(host).empty() == accepted);
}

TEST_CASE("a pointer that can be stored makes its variable vary") {
  const auto program = class_tree::parse(R"(thread int* kept;
    compute void main() { int n = 0; kept = &n; *kept = invocation_id; if (n == 0) barrier(); })");
  class_tree::adapter host{*program};
  CHECK_FALSE(analysis::is_uniform(host));
}

}  // namespace uniformity_soundness_test
