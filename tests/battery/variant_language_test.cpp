// The variant tree's own compiler, with the class tree's as its oracle.
#include <bit>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "battery/random_program.hpp"
#include "battery/traps.hpp"
#include "battery/variant_conversion.hpp"
#include "class_tree/compiler/interpreter.hpp"
#include "support/catch.hpp"
#include "variant_tree/compiler/build.hpp"
#include "variant_tree/compiler/interpreter.hpp"
#include "variant_tree/compiler/printer.hpp"
#include "variant_tree/compiler/sample.hpp"

namespace variant_language_test {

using namespace battery;

std::string fault_of(const std::string& main) {
  try {
    sl::run(parse_variant_tree("compute void main() { " + main + " }"), {.loop_budget = 100});
  } catch (const std::runtime_error& fault) {
    return fault.what();
  }
  return "";
}

TEST_CASE("variant tree: a program runs as its class tree does, and prints as itself") {
  for (std::uint32_t seed = 0; seed < program_count(10); ++seed) {
    const std::string source = random_program(dialect::variant_tree, seed);
    INFO(source);
    const std::string text = sl::print(parse_variant_tree(source));
    CHECK(sl::print(parse_variant_tree(text)) == text);
    const auto expected = class_tree::run(*class_tree::parse(source));
    CHECK(sl::run(parse_variant_tree(source)).log == expected.log);
    CHECK(sl::run(parse_variant_tree(text)).words == expected.words);
  }
}

TEST_CASE("variant tree: the interpreter reports faults") {
  CHECK(fault_of("int a; a + 1;") == "1:30: error: 'a' is read before it is set");
  CHECK(contains(fault_of("int[2] a; a[0] = 1; a[1];"), "read before it is set"));
  CHECK(contains(fault_of("int[2] a = int[2](); a[2];"), "out of range"));
  CHECK(contains(fault_of("int[2] a = int[2](); a[-1];"), "out of range"));
  CHECK(contains(fault_of("1 / 0;"), "divides by zero"));
  CHECK(contains(fault_of("(-2147483647 - 1) / -1;"), "overflows"));
  CHECK(contains(fault_of("while (true) {}"), "does not seem to end"));
  CHECK(contains(fault_of("int* p = int*(); *p = 1;"), "null"));
  CHECK(contains(fault_of("int* p; { int a = 1; p = &a; } *p;"), "dead local 'a'"));
  CHECK(contains(fault_of("main();"), "recursive"));
}

TEST_CASE("variant tree: the conversion refuses what the tree lacks") {
  const std::string main =
      GENERATE(as<std::string>{}, "1, 2;", "1 & 2;", "~1;", "int a; a--;", "int a; a > a;",
               "int** p;", "do {} while (false);", "switch (1) { case 0: 1; default: 2; }",
               "struct S { int x; };", "1" + repeat(" + 1", 5000) + ";");
  CHECK(contains(fault_of(main), "the variant tree cannot hold"));
}

// Runs `result = value`, and returns the bits of `result`.
std::vector<std::int32_t> bits_of(sl::ExprP value) {
  sl::Program program;
  sl::Symbol* const result = sl::add_symbol(program, {"result", value->type, sl::Storage::Buffer});
  program.globals.push_back({result, nullptr});
  sl::Block body{sl::list_of(sl::perform(sl::assign(sl::refer_to(result), std::move(value))))};
  sl::add_function(program, {"main", {}, {}, std::move(body), true});
  return sl::run(program).words;
}

TEST_CASE("variant tree: numbers and vectors") {
  using namespace sl;
  using words = std::vector<std::int32_t>;
  const auto pair = [](Base base) {
    return construct({base, 2}, list_of(literal(-7.5F), literal(9U)));
  };
  CHECK(bits_of(pair(Base::Int)) == words{-7, 9});
  CHECK(bits_of(pair(Base::UInt)) == words{0, 9});
  CHECK(bits_of(construct({Base::Int, 3}, list_of(literal(true)))) == words{1, 1, 1});
  CHECK(bits_of(binary(BinOp::Div, unary(UnOp::Neg, literal(2U)), literal(2U))) ==
        words{2147483647});
  CHECK(bits_of(binary(BinOp::Mul, literal(65536), literal(65537))) == words{65536});
  CHECK(bits_of(binary(BinOp::Lt, pair(Base::Float), literal(0.0F))) == words{1, 0});
  CHECK(bits_of(swizzle(pair(Base::Int), {1, 1, 0})) == words{9, 9, -7});
  CHECK(bits_of(subscript(pair(Base::Int), literal(1U))) == words{9});
  CHECK(bits_of(call(Builtin::Clamp, list_of(pair(Base::Int), literal(-1), literal(4)))) ==
        words{-1, 4});
}

TEST_CASE("variant tree: the sample moves the particle of its thread") {
  // From (4, 5) at (6, 7), it goes to (7, 8.5) at (-2, -4.5), and then to (6, 6.25).
  const sl::run_result result = sl::run(sl::sample_program(), {.thread_id = 1});
  std::vector<float> particle;
  for (std::size_t index = 4; index < 8; ++index) {
    particle.push_back(std::bit_cast<float>(result.words[index]));
  }
  CHECK(particle == std::vector{6.0F, 6.25F, 2.5F, 0.75F});
  CHECK(result.log.front() == "barrier");
  CHECK(
      contains(sl::print(sl::sample_program()), "return moved.position += moved.velocity * 0.5;"));
}

}  // namespace variant_language_test
