#include <array>
#include <cstdint>
#include <limits>
#include <random>
#include <string>
#include <vector>

#include "shader.hpp"

namespace expression_test {

using namespace printing_tests;

std::string in_function(std::string_view expression) {
  return concat(
      "enable f16;\nfn f(a: u32, b: u32, i: i32, t: bool, p: ptr<function, i32>) {\n"
      "  _ = ",
      expression, ";\n}\n");
}

std::string printed(std::string_view expression, bool minify = false) {
  const std::string text = shader(in_function(expression)).print({.minify = minify});
  const std::size_t start = text.find('=') + (minify ? 1 : 2);
  return text.substr(start, text.rfind(';') - start);
}

TEST_CASE("needless parentheses go") {
  CHECK(printed("((a * b)) + (a / b)") == "a * b + a / b");
  CHECK(printed("((a - b) - a) < (a << b)") == "a - b - a < a << b");
  CHECK(printed("((a < b) && (a > b)) && (!t)") == "a < b && a > b && !t");
  CHECK(printed("(a & b) & (~a)") == "a & b & ~a");
  CHECK(printed("vec2((a > b), (a < b))") == "vec2(a > b, a < b)");
}

TEST_CASE("parentheses that WGSL needs stay") {
  const std::string expression = GENERATE(
      "a - (b - a)", "(a & b) | a", "(a + b) << a", "(a << b) << a", "(a & b) == a", "(a < b) == t",
      "(t && t) || t", "(t & t) && t", "-(-i)", "(vec2(a) + b).x", "a < (b >> a)",
      "vec2(a < b, (a > b))", "vec3(t && a < b, t, (a >= b || t))", "vec2(a < b, (a >> b == a))");
  CHECK(printed(expression) == expression);
}

TEST_CASE("minified operators do not run together") {
  CHECK(printed("i - -i * i", true) == "c- -c*c");
  CHECK(printed("i / *p", true) == "c/ *e");
  CHECK(printed("i - (-i + i)", true) == "c-(-c+c)");
  CHECK(printed("vec2(1.0, 2.0f)", true) == "vec2(1.,2f)");
}

TEST_CASE("constant expressions keep their form and their types") {
  const std::string expression =
      GENERATE("1.0 / 3.0 * 2", "vec3(1, 2, 3).zy", "array(1u, 2)[a]", "mat2x2(1, 0, 0, 1.5)",
               "vec4f().rgb", "bitcast<vec2h>(a)", "-2147483648 + i", "0.1h", "1e-40f", "1e300",
               "a & 0xff00u", "array<vec2i, 2>()", "9223372036854775807");
  CHECK(printed(expression) == expression);
  CHECK(printed("0x1.fffffep127f") == "3.4028234663852886e38f");
}

TEST_CASE("folded values print as constructors of their own type") {
  shader input(
      "struct S { a: vec2f, b: array<i32, 2> }\n"
      "const least = -9223372036854775807 - 1;\n"
      "const low = -2147483647i - 1;\n"
      "const zeros = array(vec2(0.0), vec2(0.0));\n"
      "const whole = S(vec2(0.5) * 3, array(-1, 1 + 1));\n");
  for (const std::string_view name : {"least", "low", "zeros", "whole"}) {
    const ast::node_id folded = input.host.build().constant(input.tree[input.symbol(name)].value);
    input.value_of(name) = folded;
  }
  const std::string text = wgsl::emit(input.tree, input.messages);
  shader again(text);
  CHECK(again.tree[again.tree[again.symbol("least")].value].integer() == INT64_MIN);
  CHECK(contains(text, "low = i32(-2147483648);"));
  CHECK(contains(text, "zeros = array(vec2(0.0), vec2(0.0));"));
  CHECK(contains(text, "array<i32, 2>(-1i, 2i));"));
}

// Makes expressions with every pair of parentheses, so that their trees are not in doubt.
class generator {
 public:
  std::string integer(int depth) {
    switch (depth == 0 ? 0 : random_() % 8) {
      case 0:
        return pick({"a", "b"});
      case 1:
        return concat("(~", integer(depth - 1), ')');
      case 2:
        return call("select", {integer(depth - 1), integer(depth - 1), boolean(depth - 1)});
      default:
        return infix({integer(depth - 1),
                      pick({"+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>"}),
                      integer(depth - 1)});
    }
  }

  std::string boolean(int depth) {
    switch (depth == 0 ? 0 : random_() % 7) {
      case 0:
        return "t";
      case 1:
        return concat("(!", boolean(depth - 1), ')');
      case 2:
        return call("select", {boolean(depth - 1), boolean(depth - 1), boolean(depth - 1)});
      case 3:
      case 4:
        return infix({boolean(depth - 1), pick({"&&", "||", "&", "|", "=="}), boolean(depth - 1)});
      default:
        return infix(
            {integer(depth - 1), pick({"<", "<", ">", ">=", "<=", "!="}), integer(depth - 1)});
    }
  }

 private:
  // Braces fix the order in which the parts are made.
  using three = std::array<std::string, 3>;

  std::string pick(const std::vector<std::string>& all) { return all[random_() % all.size()]; }
  static std::string infix(const three& parts) {
    return concat('(', parts[0], parts[1], parts[2], ')');
  }

  static std::string call(std::string_view name, const three& parts) {
    return concat(name, '(', parts[0], ',', parts[1], ',', parts[2], ')');
  }

  std::mt19937 random_{7};
};

// The operations of the tree, and which parameter each reference names.
std::string shape_of(shader& input) {
  std::string shape;
  for_each_node(input.host, input.tree.root, [&](ast::node_id id) {
    const auto* operation = input.tree[id].try_as<ast::binary>();
    shape += concat(input.tree[id].kind(), '#', input.host.symbol_of(id).index(),
                    operation != nullptr ? name_of(operation->operation) : " ");
  });
  return shape;
}

TEST_CASE("random expressions read back as the same tree") {
  generator random;
  for (int round = 0; round < 300; ++round) {
    shader input(in_function(random.boolean(4)));
    shader output(input.print({.minify = round % 2 == 1}));
    CAPTURE(input.source, output.source);
    REQUIRE(shape_of(output) == shape_of(input));
  }
}

TEST_CASE("a chain of 100,000 terms prints") {
  std::string chain = "a";
  for (int term = 0; term < 100'000; ++term) {
    chain += term % 2 == 0 ? " + b" : " - a";
  }
  shader input(in_function(chain));
  CHECK(contains(wgsl::emit(input.tree, input.messages), "_ = " + chain + ";"));
}

TEST_CASE("what WGSL cannot say is a located error") {
  shader input("fn f(t: bool) {\n  let x = select(1f, 2f, t);\n}");
  const ast::node_id value = input.value_of("x");
  SECTION("a conditional") {
    input.tree.set_payload(value, ast::conditional{});
  }
  SECTION("a load") {
    input.tree.set_payload(value, ast::load{});
  }
  SECTION("infinity") {
    input.tree.set_payload(value, ast::literal{input.tree.constants.real(
                                      ast::f32_type, std::numeric_limits<double>::infinity())});
  }
  SECTION("a type of another language") {
    input.tree.set_payload(
        value, ast::construct{input.tree.types.native(input.tree.names.intern("long"))});
  }
  CHECK(wgsl::emit(input.tree, input.messages).empty());
  CHECK(text_of(input.messages).starts_with("2:11: error: not supported in WGSL"));
}

}  // namespace expression_test
