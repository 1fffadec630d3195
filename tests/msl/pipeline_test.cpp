#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <heddle/analysis/validate.hpp>
#include <heddle/msl/lower.hpp>
#include <heddle/wgsl/reader.hpp>

#include "battery/ast_interpreter.hpp"
#include "battery/random_program.hpp"
#include "msl/support.hpp"
#include "support/small_stack.hpp"

namespace msl_test::pipeline {

namespace ast = heddle::ast;

ast::module read(std::string_view source) {
  ast::module tree;
  heddle::diagnostics messages;
  REQUIRE(heddle::wgsl::read(source, tree, messages));
  return tree;
}

// These lowerings make nothing that only Metal has, so the interpreter can run what they leave.
void check_behaviour_is_kept(const std::string& source) {
  INFO(source);
  ast::module tree = read(source);
  const battery::behaviour before = battery::interpret(tree);
  const msl::options settings;
  msl::result output;
  msl::target host(tree, settings, output);
  const heddle::pipeline lower(msl::prepare{}, msl::lay_out_types{}, msl::order_evaluation{},
                               msl::bound_loops{}, msl::clamp_indices{}, msl::guard_arithmetic{},
                               msl::expand_updates{}, msl::inline_continuing{},
                               msl::split_long_chains{});
  lower.run(host, output.diagnostics, heddle::checked{heddle::validate{}});
  INFO(messages_of(output));
  REQUIRE(output.diagnostics.empty());
  const battery::behaviour after = battery::interpret(tree, battery::operand_order::right_to_left);
  CHECK(after.words == before.words);
  CHECK(after.log == before.log);
}

TEST_CASE("random programs do the same after the lowerings of statements") {
  for (std::uint32_t seed = 0; seed < battery::program_count(25); ++seed) {
    check_behaviour_is_kept(battery::random_program(battery::dialect::wgsl, seed));
  }
}

TEST_CASE("a continuing block runs after a continue and not after a break") {
  check_behaviour_is_kept(battery::program_around(battery::dialect::wgsl, "", R"(
    var i = 0;
    loop {
      let twice = i * 2;
      if i == 99 { break; }
      switch i {
        case 1: { continue; }
        case 2: { break; }
        default: { words[i] += 100; }
      }
      loop { words[20] += 1; if (words[20] & 3) == 0 { break; } continue; continuing { words[21]++; } }
      if i == 5 { break; }
      words[30 + i] = twice;
      continuing { i += 1; words[40 + i] = twice; break if i == 9; }
    })"));
}

TEST_CASE("a long chain that is split still runs only its first true arm") {
  std::string chain = "for (var i = 0; i < 700; i += 64) { if i < 0 { break; }";
  for (int arm = 1; arm < 600; ++arm) {
    chain += concat(" else if i <= ", arm, " { mark(", arm, "); }");
  }
  const std::string source =
      battery::program_around(battery::dialect::wgsl, "", chain + " else { mark(-1); } }");
  check_behaviour_is_kept(source);
  CHECK(metal(source).count("if (undecided)") == 2);
}

struct use_fast_roots {
  static void rewrite(const ast::intrinsic& call, const heddle::edit_cursor<msl::target>& at) {
    if (call.function == heddle::builtin_function::sqrt) {
      at.host().respell(at.node(), {"fast::sqrt($0)"});
    }
  }
};

TEST_CASE("a pass of the user's composes with the lowerings") {
  ast::module tree = read("fn f(x: f32) -> f32 { return sqrt(x + 1); }");
  const msl::options settings;
  msl::result output;
  msl::target host(tree, settings, output);
  constexpr auto to_metal = msl::lowerings(use_fast_roots{}).then(msl::emit{});
  to_metal.run(host, output.diagnostics);
  text(output.text).has("return fast::sqrt(x + 1.0f);");
}

TEST_CASE("checked mode names the pass after which a pointer changed its address space") {
  const auto corrupt = [](std::string_view phase, ast::module& tree) {
    for (ast::node& item : tree.nodes) {
      if (phase == "bind-resources" && item.is<ast::dereference>()) {
        item.space = heddle::address_space::storage;
      }
    }
  };
  ast::module tree = read("fn f(p: ptr<function, f32>) { *p = 1; }");
  const text messages(messages_of(msl::translate(tree, {.checked = true}, {.after = corrupt})));
  messages.has("in read_write storage memory, but is 'f32' in read_write function memory");
  messages.has("found after the pass 'bind-resources'");
}

std::size_t deepest_nesting(std::string_view printed) {
  std::size_t depth = 0;
  std::size_t deepest = 0;
  for (const char letter : printed) {
    depth += letter == '(' || letter == '{' || letter == '[' ? 1 : 0;
    depth -= letter == ')' || letter == '}' || letter == ']' ? 1 : 0;
    deepest = std::max(deepest, depth);
  }
  return deepest;
}

std::string repeat(std::string_view part, std::size_t count) {
  std::string whole;
  for (; count != 0; --count) {
    whole += part;
  }
  return whole;
}

TEST_CASE("long chains need little stack, and stay within Metal's 256 levels of brackets") {
  const std::string body = GENERATE(
      "return i" + repeat(" / i", 20000) + ';', "return n" + repeat(" / n", 1000) + ';',
      "if i == 0 { return 1; }" + repeat(" else if i == 1 { return 2; }", 10000) + "return 0;");
  const std::string source = "override n: i32; fn f(i: i32) -> i32 {" + body + '}';
  const std::string printed = on_small_stack([&] { return heddle::wgsl_to_msl(source).text; });
  CHECK(printed.size() > body.size());
  CHECK(deepest_nesting(printed) < 10);
}

}  // namespace msl_test::pipeline
