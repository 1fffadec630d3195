// Runs random programs once for each invocation. Where the analysis accepts one, all invocations
// must meet the same barriers in the same order.
#include <algorithm>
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

  std::string program() {
    const std::string callee = block(2, {});
    can_call_ = true;
    return concat("buffer Results { int[64] words; };\nvoid f(inout int a, inout int b, int c) ",
                  callee, "\ncompute void main() { int a = 0; int b = 1; int c = invocation_id; ",
                  block(3, {}), "}");
  }

 private:
  struct targets {
    bool can_break = false;
    bool can_continue = false;
  };

  unsigned below(unsigned bound) { return static_cast<unsigned>(random_() % bound); }
  std::string variable() { return std::string(1, "aabbc"[below(5)]); }
  std::string value() { return below(3) == 0 ? concat(below(3)) : variable(); }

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

  std::string simple(targets jumps) {
    const std::string target = variable();
    switch (below(10)) {
      case 0:
        return jumps.can_break ? "break; " : "";
      case 1:
        return jumps.can_continue ? "continue; " : "";
      case 2:
        return below(2) == 0 ? "return; " : "";
      case 3:
        return can_call_ ? concat(below(2) == 0 ? "f(a, b, " : "f(b, c, ", target, "); ") : "";
      case 4:
        return concat("barrier(); words[0] = ", ++names_, "; ");
      default: {
        const std::string_view operation = below(2) == 0 ? " = " : " += ";
        return concat(target, operation, value(), "; ");
      }
    }
  }

  std::string compound(int depth, targets jumps) {
    const std::string test = condition();
    const std::string counter = concat("n", ++names_);
    const unsigned kind = below(5);
    const targets inside =
        kind < 2 ? targets{true, true} : targets{jumps.can_break || kind == 2, jumps.can_continue};
    const std::string first = block(depth, inside);
    const std::string second = block(depth, inside);
    switch (kind) {
      case 0:
        return concat("for (int ", counter, " = 0; ", counter, " < 3 && ", test, "; ", counter,
                      "++) ", first);
      case 1:
        return concat("int ", counter, " = 0; do ", first, "while (++", counter, " < 3 && ", test,
                      "); ");
      case 2: {
        const std::string selector = variable();
        return concat("switch (", selector, " % 3) { case 0: ", first,
                      below(2) == 0 ? "case 1: " : "default: ", second, "} ");
      }
      case 3:
        return concat("if (", test, ") ", first);
      default:
        return concat("if (", test, ") ", first, "else if (", condition(), ") ", second);
    }
  }

  std::mt19937 random_;
  int names_ = 0;
  bool can_call_ = false;
};

bool invocations_agree(const class_tree::program& program) {
  const std::vector<std::string> first = class_tree::run(program).log;
  return std::ranges::all_of(std::array{1, 2, 3}, [&](int id) {
    return class_tree::run(program, {.invocation_id = id}).log == first;
  });
}

TEST_CASE("a program that the analysis accepts never diverges at a barrier") {
  int accepted_with_barriers = 0;
  int divergent = 0;
  for (unsigned seed = 0; seed < battery::program_count(300); ++seed) {
    const std::string source = generator(seed).program();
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

TEST_CASE("a pointer that can be stored makes its variable vary") {
  const auto program = class_tree::parse(R"(thread int* kept;
    compute void main() { int n = 0; kept = &n; *kept = invocation_id; if (n == 0) barrier(); })");
  class_tree::adapter host{*program};
  CHECK_FALSE(analysis::is_uniform(host));
}

}  // namespace uniformity_soundness_test
