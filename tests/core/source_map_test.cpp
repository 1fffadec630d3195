#include <string>

#include <heddle/core/source_map.hpp>

#include "support/catch.hpp"

namespace source_map_test {

TEST_CASE("every kind of line break starts one line") {
  const std::string line_break =
      GENERATE("\n", "\r\n", "\r", "\f", "\v", "\u0085", "\u2028", "\u2029");
  const std::string first(GENERATE(range<std::size_t>(0, 18)), 'x');
  const std::string text = first + line_break + line_break + "\t three";
  const heddle::source_map map(text);
  CHECK(map.locate(text.find("three")) == heddle::source_location{3, 3});
  CHECK(map.line(1) == first);
  CHECK(map.line(4).empty());
}

TEST_CASE("columns count code points, however long the line") {
  std::string text;
  for (int count = 0; count < 1000; ++count) {
    text += "\u03b1";
  }
  const heddle::source_map map(text);
  CHECK(map.locate(1998) == heddle::source_location{1, 1000});
  CHECK(map.locate(text.size() + 1) == heddle::source_location{});
}

}  // namespace source_map_test
