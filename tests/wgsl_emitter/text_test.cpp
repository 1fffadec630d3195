#include <bit>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <random>
#include <string>

#include <heddle/ast/text/real.hpp>
#include <heddle/ast/text/tree_buffer.hpp>

#include "support/catch.hpp"

namespace text_test {

using namespace heddle;

std::string real_text(double value, scalar_kind kind) {
  ast::text::buffer out;
  ast::text::write_real(out, value, kind);
  return out.take();
}

TEST_CASE("a float's text is short, and has a point or an exponent") {
  CHECK(real_text(0.1F, scalar_kind::f32) == "0.1");
  CHECK(real_text(-0.0, scalar_kind::f32) == "-0.0");
  CHECK(real_text(100000, scalar_kind::f32) == "100000.0");
  CHECK(real_text(1e9, scalar_kind::f32) == "1e9");
  CHECK(real_text(1e-7F, scalar_kind::f32) == "1e-7");
  CHECK(real_text(1e300, scalar_kind::abstract_float) == "1e300");
  CHECK(real_text(0x1.998p-4, scalar_kind::f16) == "0.1");
}

TEST_CASE("an f32 reads back the same, directly or through a double") {
  const auto reads_back = [](float value) {
    const std::string text = real_text(value, scalar_kind::f32);
    const double wide = std::strtod(text.c_str(), nullptr);
    return std::strtof(text.c_str(), nullptr) == value && static_cast<float>(wide) == value &&
           std::fabs(wide) <= std::numeric_limits<float>::max();
  };
  CHECK(reads_back(std::numeric_limits<float>::max()));
  CHECK(reads_back(std::numeric_limits<float>::denorm_min()));
  CHECK(reads_back(7.038531e-26F));
  std::mt19937 random(1);
  for (int round = 0; round < 20000; ++round) {
    const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
    CAPTURE(value);
    REQUIRE((!std::isfinite(value) || reads_back(value)));
  }
}

TEST_CASE("every f16 reads back the same, rounded to nearest or towards zero") {
  for (int exponent = -24; exponent <= 5; ++exponent) {
    for (int steps = exponent == -24 ? 0 : 1024; steps < 2048; ++steps) {
      const std::string text = real_text(std::ldexp(steps, exponent), scalar_kind::f16);
      const double read = std::ldexp(std::strtod(text.c_str(), nullptr), -exponent);
      CAPTURE(text);
      REQUIRE((std::trunc(read) == steps && std::round(read) == steps));
    }
  }
}

TEST_CASE("pieces of any length are appended, in new memory or old") {
  const std::string letters = "abcdefghijklmnopqrstuvwxyz";
  ast::text::buffer out;
  for (int round = 0; round < 2; ++round) {
    std::string expected;
    for (std::size_t count = 0; count < 1000; ++count) {
      out.write(letters.substr(0, count % 27), '.', "::");
      expected += letters.substr(0, count % 27) + ".::";
    }
    std::string text = out.take();
    CHECK(text == expected);
    out.adopt(std::move(text));
  }
}

TEST_CASE("holes are filled in order, with their indentation") {
  // Node n has the child n - 1, and every tenth has a second child, which is a long chain.
  std::string expected;
  ast::text::tree_buffer out;
  const auto print = [&](const auto& self, std::size_t number, bool forks) -> void {
    if (const auto level = out.descend(ast::node_id(number), forks ? 1 : 0)) {
      out.integer(out.indentation());
      out.indent();
      if (number > 1) {
        self(self, number - 1, forks);
      }
      if (forks && number % 10 == 0) {
        self(self, 90, false);
      }
      out.outdent();
      out.write(')');
    }
  };
  const auto expect = [&](const auto& self, std::size_t number, bool forks, int depth) -> void {
    expected += std::to_string(depth);
    if (number > 1) {
      self(self, number - 1, forks, depth + 1);
    }
    if (forks && number % 10 == 0) {
      self(self, 90, false, depth + 1);
    }
    expected += ')';
  };
  expect(expect, 200, true, 0);
  print(print, 200, true);
  CHECK(out.finish([&](ast::node_id id, std::uint32_t forks) {
    print(print, id.index(), forks != 0);
  }) == expected);
}

}  // namespace text_test
