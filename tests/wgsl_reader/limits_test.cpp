#include <cstddef>
#include <string>

#include "support/small_stack.hpp"
#include "verdicts.hpp"

namespace reader_tests {

// `make(limit)` is accepted, and `make(limit + 1)` is refused with one located error.
void check_limit(std::size_t limit, std::string (*make)(std::size_t)) {
  CHECK(reading(make(limit)).is_valid);
  const reading over(make(limit + 1));
  REQUIRE(over.messages.size() == 1);
  CHECK(contains(over.messages[0].message, concat("more than ", limit, ' ')));
  CHECK(over.messages[0].location.line == 1);
}

TEST_CASE("each limit is exact") {
  const wgsl::limits bounds;
  check_limit(bounds.statement_depth, [](std::size_t count) {
    return body(repeat("if true {", count) + repeat("}", count));
  });
  check_limit(bounds.expression_depth, [](std::size_t count) {
    return concat("const a = ", repeat("(", count), "1", repeat(")", count), ";");
  });
  check_limit(bounds.type_depth, [](std::size_t count) {
    std::string source = "alias A0 = i32;";
    for (std::size_t depth = 0; depth < count; ++depth) {
      source += concat("alias A", depth + 1, " = array<A", depth, ", 1>;");
    }
    return source;
  });
  check_limit(bounds.struct_members, [](std::size_t count) {
    return concat("struct S {", numbered("m", count, ":u32,"), "}");
  });
  check_limit(bounds.function_parameters, [](std::size_t count) {
    return concat("fn f(", numbered("p", count, ":u32,"), ") {}");
  });
  check_limit(bounds.case_selectors, [](std::size_t count) {
    return body(concat("switch 0 { case ", numbered("", count - 1, ","), "default {} }"));
  });
  check_limit(bounds.array_elements,
              [](std::size_t count) { return concat("var<private> a: array<u32, ", count, ">;"); });
}

TEST_CASE("limits can be set") {
  CHECK(contains(reading("const a = 1;", {.source_bytes = 11}).report(), "limit of 11 bytes"));
  CHECK(reading("const a = 1;", {.source_bytes = 12}).is_valid);
  CHECK(reading(body(repeat("_ = a;", 100)), {.errors = 3}).messages.size() == 3);
}

TEST_CASE("nesting far past a limit is refused at once") {
  constexpr std::size_t count = 100'000;
  const std::string source = GENERATE(
      body(repeat("{", count) + repeat("}", count)), "const a = " + repeat("abs(", count) + ";",
      "alias A = " + repeat("array<", count) + repeat(">", count) + ";");
  CHECK(contains(reading(source).report(), "nested more than"));
}

TEST_CASE("a constant that doubles at each step is refused") {
  std::string source = "const a0 = array(1, 2);";
  for (int step = 0; step < 60; ++step) {
    source += concat("const a", step + 1, " = array(a", step, ", a", step, ");");
  }
  CHECK(contains(reading(source).report(), "too large"));
}

TEST_CASE("chains take no stack") {
  constexpr std::size_t terms = 100'000;
  constexpr std::size_t links = 10'000;
  std::string declarations = concat("const c", links, " = 1; fn g", links, "() {}");
  for (std::size_t link = 0; link < links; ++link) {
    declarations +=
        concat("const c", link, "= c", link + 1, "; fn g", link, "() { g", link + 1, "(); }");
  }
  const std::string source =
      declarations +
      body(concat("var x = vec2(1); _ = x", repeat("+x", terms), "; _ = ", repeat("~", terms), "x",
                  repeat(".yx", terms), "; if true {}", repeat("else if true {}", links)));
  const std::string report = on_small_stack([&] { return reading(source).report(); });
  CAPTURE(report);
  CHECK(report.empty());
}

TEST_CASE("offsets hold in a source of 64 MiB") {
  const std::size_t blanks = std::size_t{64} << 20U;
  const reading result(std::string(blanks, ' ') + "const a = 1;");
  REQUIRE(result.is_valid);
  CHECK(result.symbol("a").source_offset == blanks + 6);
}

}  // namespace reader_tests
