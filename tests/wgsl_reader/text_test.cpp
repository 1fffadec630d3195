#include <cstdlib>
#include <random>
#include <string>
#include <vector>

#include <heddle/ast/names.hpp>

#include "verdicts.hpp"

namespace reader_tests {

TEST_CASE("other encodings are refused by name") {
  using namespace std::string_literals;
  refuses({{"$\xEF\xBB\xBF const a = 1;", "byte-order mark"},
           {"$\xFF\xFE;\0"s, "UTF-16"},
           {"$\xFE\xFF\0;"s, "UTF-16"},
           {"$f\0n\0"s, "UTF-16"},
           {"const a = 1;$\0"s, "NUL"},
           {"// a $\0 b"s, "NUL"},
           {"/* a $\0 */"s, "NUL"},
           {"// overlong $\xC0\xAF", "UTF-8"},
           {"/* surrogate $\xED\xA0\x80 */", "UTF-8"},
           {"// too high $\xF4\x90\x80\x80", "UTF-8"},
           {"const cut$\xE2\x80", "UTF-8"},
           {"const a = $#;", "'#'"},
           {"const a$\xC2\xA0= 1;", "U+00A0"}});
}

TEST_CASE("every line break ends a comment and counts as one line") {
  const std::string line_break = GENERATE(as<std::string>{}, "\n", "\r\n", "\r", "\v", "\f",
                                          "\xC2\x85", "\xE2\x80\xA8", "\xE2\x80\xA9");
  const reading result(concat("// note", line_break, line_break, "const a = b;"));
  REQUIRE(result.messages.size() == 1);
  CHECK(result.messages[0].location == source_location{3, 11});
}

TEST_CASE("comments nest") {
  accepts({"", "/* a /* b */ c */", "/*/ */", "// /*\nconst/**/a = 1; // end"});
  refuses({{"$/* a /* b */", "never closed"}});
}

TEST_CASE("identifiers follow Unicode") {
  accepts({"const Δέλτα = 1; const 朝焼け = Δέλτα; const 𐰓𐰏𐰇 = 2; const a·b = 3;",
           "const _a = 1; const a__ = 2;",
           "const\xE2\x80\x8E"
           "a = 1;"});
  refuses({{"const $·b = 1;", "U+00B7"},
           {"const $😀 = 1;", "U+1F600"},
           {"const $__a = 1;", "two underscores"},
           {"const $_ = 1;", "expected a name"},
           {"const $class = 1; const b = class;", "reserved"},
           {"const $loop = 1;", "expected a name"}});
}

TEST_CASE("words that differ in one byte or in length are told apart") {
  std::string declarations;
  std::string assertions;
  std::size_t number = 0;
  for (std::size_t size = 0; size < 20; ++size) {
    for (const std::string_view last : {"a", "b", "_", "0", "é", "è", "éa"}) {
      const std::string name = concat(repeat("q", size + 1), last);
      declarations += concat("const ", name, "=", ++number, ";");
      assertions += concat("const_assert ", name, "==", number, "&&", name, "\u200E==", name, ";");
    }
  }
  accepts({declarations + assertions});
}

TEST_CASE("a long source reads the same wherever its tokens fall") {
  const std::string dense = concat("const a=", repeat("1+", 5000), "1;const_assert a==5001;");
  for (std::size_t shift = 0; shift < 10; ++shift) {
    const std::string spaces(shift, ' ');
    accepts({concat(spaces, dense, spaces), concat("//", spaces, "\té", spaces, "\n", dense)});
  }
}

TEST_CASE("template lists are told from comparisons") {
  accepts(
      {"alias A = array<vec2<i32>>;", "const a: vec2<i32>= vec2(1, 2);",
       "const a: array<vec2<i32>, 1>= array(vec2(1));",
       "alias A = array<i32, select(1, 2, 3 > 2)>;", "alias A = array<i32, 1 << 2,>;",
       "var<(private)> a: vec2<(f32)>;",
       body("var a = 1; let b = a < 2 || a > 3; let c = (a < 2) == (a > 3); a >>= 1; a <<= 1;")});
  refuses({{body("let a = 1; let b = vec2($a < 1, a > (2));"), "does not take a template list"}});
}

TEST_CASE("operators bind as the grammar says") {
  accepts({"const_assert 2 + 3 * 4 == 14;", "const_assert 9 - 3 - 2 == 4 && 12 / 3 / 2 == 2;",
           "const_assert 5--3 == 8 && --3 == 3 && 2 * 3--1 == 7;", "const_assert -~1 == 2;",
           "const_assert (1 | 2 | 4) == 7 && 1 << 2 == 4;"});
  refuses({{"const a = 1 & 2 $| 3;", "parentheses"},
           {"const a = 1 + 2 $<< 3;", "parentheses"},
           {"const a = 1 == 2 $== true;", "parentheses"},
           {"const a = true && true $|| true;", "parentheses"}});
}

TEST_CASE("literals have their values") {
  accepts({"const_assert 0x1F == 31 && 0X1fu == 31u && 0i == 0;",
           "const_assert 9223372036854775807 == 0x7FFFFFFFFFFFFFFF;",
           "const_assert 1. == 1 && .5 == 0x.8 && 1e2 == 100 && 01.5f == 0x1.8p0f && 2f == 2;",
           "const_assert 0x1p-2 == 0.25 && 0e999999999999999999999 == 0 && 1e-999 == 0;"});
  refuses({{"const a = $012;", "cannot start with 0"},
           {"const a = $9223372036854775808;", "too large"},
           {"const a = $99999999999999999999999;", "too large"},
           {"const a = $2147483648i;", "too large"},
           {"const a = $1e999;", "too large"},
           {"const a = $0x1.00000000000000001p0f;", "exactly"},
           {"const a = $0x1p-2000f;", "exactly"},
           {"const a = $1.0h;", "enable f16"}});
}

TEST_CASE("decimal literals round as strtod does") {
  std::mt19937 random(7);
  std::vector<std::string> texts{"1.000000059604644775390625", "1.0000000596046448", "7e-46"};
  while (texts.size() < 4000) {
    std::string text = concat(random() % 10, '.');
    for (std::size_t digits = random() % 25; digits != 0; --digits) {
      text += std::to_string(random() % 10);
    }
    texts.push_back(concat(text, 'e', static_cast<int>(random() % 84) - 47));
  }
  std::string source;
  for (std::size_t index = 0; index < texts.size(); ++index) {
    source +=
        concat("const a", index, "=", texts[index], "; const b", index, "=", texts[index], "f;");
  }
  const reading result(source);
  REQUIRE(result.is_valid);
  for (std::size_t index = 0; index < texts.size(); ++index) {
    const auto value = [&](std::size_t slot) {
      return result.tree[result.tree[ast::symbol_id(2 * index + slot)].value].real();
    };
    const double expected = std::strtod(texts[index].c_str(), nullptr);
    CAPTURE(texts[index]);
    REQUIRE((value(1) == expected && value(2) == static_cast<float>(expected)));
  }
}

TEST_CASE("the name table tells names apart wherever they differ") {
  std::vector<std::string> texts{""};
  for (std::size_t size = 1; size < 40; ++size) {
    for (std::size_t place = 0; place < size; ++place) {
      texts.emplace_back(size, 'a')[place] = 'b';
    }
  }
  texts.emplace_back(10000, 'c');
  ast::name_table names;
  for (int round = 0; round < 2; ++round) {
    names.clear();
    for (const std::string& text : texts) {
      REQUIRE(!names.find(text));
      names.intern(text);
    }
    for (std::size_t index = 0; index < texts.size(); ++index) {
      REQUIRE(names.intern(texts[index]) == ast::name_id(index + 1));
      REQUIRE(names[ast::name_id(index + 1)] == texts[index]);
    }
  }
  CHECK(names[names.fresh("b")] == "b_1");
}

}  // namespace reader_tests
