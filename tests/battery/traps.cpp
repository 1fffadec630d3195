#include "battery/traps.hpp"

#include <array>
#include <optional>

namespace battery {

namespace {

struct text {
  std::string_view main{};
  std::string_view functions{};
};

// A dialect that cannot say it has no text.
struct row {
  std::string_view name;
  std::int32_t result;
  text c_like;
  text wgsl{};
  std::optional<text> variant_tree{};  // Where it differs from `c_like`.
};

constexpr auto rows = std::to_array<row>({
    {"an operand is read before a later call writes it",
     12,
     {"words[1] = g0 * 10 + advance();"},
     {"words[1] = g0 * 10 + advance();"}},
    {"an argument is read before a later one writes it",
     45,
     {"int i = 4; words[1] = both(i, ++i);",
      "int both(const int a, const int b) { return a * 10 + b; }"},
     {"var i = 4; words[1] = both(i, bump(&i));",
      "fn both(a: i32, b: i32) -> i32 { return a * 10 + b; }"}},
    {"a postfix increment gives the old value",
     445,
     {"int i = 4; words[1] = i * 100 + i++ * 10 + i;"}},
    {"a target's subscript is evaluated before the value",
     25,
     {"table[g0] = advance(); words[1] = table[1] * 10 + table[2];"},
     {"table[g0] = advance(); words[1] = table[1] * 10 + table[2];"}},
    {"the place of an out argument is fixed in its turn",
     95,
     {"int i = 1; put(table[i], i++); words[1] = table[1] * 10 + table[2];",
      "void put(out int x, const int y) { x = y + 8; }"},
     {"var a = table; var i = 1; put(&a[i], bump(&i)); words[1] = a[1] * 10 + a[2];",
      "fn put(x: ptr<function, i32>, y: i32) { *x = y + 7; }"},
     text{"int i = 1; put(table[i], i++); words[1] = table[1] * 10 + table[2];",
          "void put(inout int x, int y) { x = y + 8; }"}},
    {"a compound assignment reads its target last", 4, {"g0 += advance(); words[1] = g0;"}},
    {"a compound assignment reads its target first", 3, {}, {"g0 += advance(); words[1] = g0;"}},
    {"a compound assignment evaluates its subscript once",
     82,
     {"table[advance()] += 3; words[1] = table[2] * 10 + g0;"},
     {"table[advance()] += 3; words[1] = table[2] * 10 + g0;"}},
    {"void calls in a comma run once each",
     65,
     {"(mark(1), mark(2)); words[1] = words[0];"},
     {},
     text{}},
    {"one void arm of a conditional runs",
     3,
     {"advance() == 1 ? mark(1) : mark(2); words[1] = words[0];"}},
    {"a dropped conditional whose arm does nothing",
     0,
     {"(g0--, g1 > 0) ? (g1 > 1 ? g0 : g1) : (g0, g1); words[1] = g0;"},
     {},
     text{"--g0 < g1 ? (g1 > 1 ? g0 : g1) : g0; words[1] = g0;"}},
    {"an inout argument is copied in after the other arguments",
     2,
     {"keep(g1, advance(), g0); words[1] = g0;",
      "void keep(out int a, const int b, inout int c) { a = b; }"},
     {},
     text{"keep(g1, advance(), g0); words[1] = g0;",
          "void keep(inout int a, int b, inout int c) { a = b; }"}},
    {"a skipped operand does not run",
     1,
     {"if (g0 > 5 && advance() > 0) { g0 = 9; } words[1] = g0;"},
     {"if (g0 > 5 && advance() > 0) { g0 = 9; } words[1] = g0;"}},
    {"a later condition of a chain runs only if it is reached",
     3,
     {"if (advance() == 1) {} else if (advance() == 3) {} else if (advance() == 4) {}"
      "words[1] = g0;"},
     {"if (advance() == 1) {} else if (advance() == 3) {} else if (advance() == 4) {}"
      "words[1] = g0;"}},
    {"continue still runs the update",
     4,
     {"for (int i = 0; i + advance() * 0 < 2; i += 1 + note(0)) { continue; }"
      "words[1] = g0;"},
     {"for (var i = 0; i + advance() * 0 < 2; i += 1 + note(0)) { continue; } words[1] = g0;"}},
    {"continue still runs the test of a do-while",
     3,
     {"do { g1++; continue; } while (advance() < 4); words[1] = g1;"},
     {"loop { g1++; continue; continuing { break if advance() >= 4; } } words[1] = g1;"},
     text{}},
    {"a local of the body does not capture the update's names",
     3,
     {"for (; g0 < 4; g0 += 1 + note(0)) { int g0 = 7; g1++; } words[1] = g1;"},
     {"for (; g0 < 4; g0 += 1 + note(0)) { var g0 = 7; g1++; } words[1] = g1;"}},
    {"a temporary under a case label",
     21,
     {"switch (g0) { case 0: g1 = g0 + advance(); case 1: g1 += g0 * advance();"
      "default: g1 = g1 * 10 + 1; } words[1] = g1;"},
     {"switch (g0) { case 1: { g1 = g0 * advance() * 10 + 1; } default: {} } words[1] = g1;"},
     text{"switch (g0) { case 1: g1 = g0 * advance() * 10 + 1; break; default: g1 = 0; }"
          "words[1] = g1;"}},
    {"a later declarator sees an earlier one",
     25,
     {"int a = advance(), b = a + advance(); words[1] = a * 10 + b;"}},
    {"an initialiser sees the outer variable of its own name",
     3,
     {"int g0 = g0 > 0 ? g0 + advance() : 0; words[1] = g0;"},
     {"var g0 = g0 + advance(); words[1] = g0;"}},
    {"an array is read before a later argument changes it",
     2,
     {"words[1] = first(table, bump(table[0]));",
      "int first(const int[4] a, const int b) { return a[0]; }"},
     {"var a = table; words[1] = first(a, bump(&a[0]));",
      "fn first(a: array<i32, 4>, b: i32) -> i32 { return a[0]; }"}},
});

text text_in(dialect language, const row& entry) {
  if (language == dialect::variant_tree) {
    return entry.variant_tree.value_or(entry.c_like);
  }
  return language == dialect::wgsl ? entry.wgsl : entry.c_like;
}

}  // namespace

std::vector<trap> ordering_traps(dialect language) {
  std::vector<trap> traps;
  for (const row& entry : rows) {
    const text parts = text_in(language, entry);
    if (!parts.main.empty()) {
      traps.push_back({std::string(entry.name),
                       program_around(language, parts.functions, parts.main), entry.result});
    }
  }
  return traps;
}

std::string repeat(std::string_view text, std::size_t count) {
  std::string all;
  for (; count != 0; --count) {
    all += text;
  }
  return all;
}

std::string long_sum(dialect language, std::size_t count) {
  return program_around(language, "",
                        "g1 = g0" + repeat(" + advance()", count) + "; words[1] = g0 - 1;");
}

std::string long_conjunction(dialect language, std::size_t count) {
  return program_around(
      language, "", "if (g0 > 0" + repeat(" && advance() > 0", count) + ") { words[1] = g0 - 1; }");
}

std::string long_else_if_chain(dialect language, std::size_t count) {
  return program_around(
      language, "", repeat("if (advance() < 0) { g1++; } else ", count) + "{ words[1] = g0 - 1; }");
}

}  // namespace battery
