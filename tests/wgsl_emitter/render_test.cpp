#include <string>

#include <nlohmann/json.hpp>

#include <heddle/core/render.hpp>

#include "shader.hpp"

namespace render_test {

using namespace printing_tests;

// An error at the `$` of the source.
std::string rendered(const std::string& source, const render_options& options = {"a.wgsl"}) {
  const source_map lines(source);
  diagnostics messages;
  messages.error(lines.locate(source.find('$')), "bad");
  return render(messages, lines, options);
}

TEST_CASE("a message has its line and a caret") {
  CHECK(rendered("one\r\nlet $ = 1;\r\n") ==
        "a.wgsl:2:5: error: bad\n"
        "    2 | let $ = 1;\n"
        "      |     ^\n");
  CHECK(rendered("no such place") == "a.wgsl: error: bad\n");
  CHECK(contains(rendered("$", {.colour = true}), "\x1B[1;31merror: \x1B[0m"));
}

TEST_CASE("the caret counts cells, not bytes") {
  CHECK(rendered("\tx$").ends_with("|     x$\n      |      ^\n"));
  CHECK(rendered("\u53d8\u91cf$").ends_with("|     ^\n"));
  CHECK(rendered("e\u0301\u03b1$").ends_with("|   ^\n"));
}

TEST_CASE("a long line is clipped around the caret") {
  const std::string text = rendered(std::string(5000, 'a') + '$' + std::string(5000, 'b'));
  CHECK(text == concat("a.wgsl:1:5001: error: bad\n    1 | ...", std::string(80, 'a'), '$',
                       std::string(39, 'b'), "...\n      | ", std::string(83, ' '), "^\n"));
}

TEST_CASE("the source cannot steer the terminal") {
  CHECK(rendered("\x1B[2J\xFF\xC2\x9B$").ends_with("| \uFFFD[2J\uFFFD\uFFFD$\n      |       ^\n"));
  CHECK(rendered("$", {"a\nb"}).starts_with("a\uFFFDb:1:1"));
}

TEST_CASE("JSON keeps any message as text") {
  const std::string message = "\"quoted\" \\ \n\t\x01 \u03b1";
  diagnostics messages;
  messages.report(severity::warning, {3, 4}, message).add_note({}, "\xFF");
  const auto all = nlohmann::json::parse(to_json(messages));
  CHECK(all[0]["severity"] == "warning");
  CHECK(all[0]["column"] == 4);
  CHECK(all[0]["message"] == message);
  CHECK(all[0]["notes"][0]["line"].is_null());
  CHECK(all[0]["notes"][0]["message"] == "\uFFFD");
  CHECK(to_json(diagnostics{}) == "[]\n");
}

}  // namespace render_test
