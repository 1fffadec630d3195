#include "battery/optimiser_traps.hpp"

#include <array>
#include <cstdint>
#include <string>

namespace battery {

namespace optimiser_rows {

using enum heddle::category;

struct text {
  std::string_view main{};
  std::string_view functions{};
};

struct outcome {
  std::string_view pass;
  std::int32_t result;
  heddle::category kind;
  std::size_t count;
};

// A dialect that cannot say it has no text.
struct row {
  std::string_view name;
  outcome expected;
  text c_like;
  text wgsl{};
  bool suits_variant_tree = true;  // It has no fallthrough, `out` parameter or bit operator.
};

constexpr std::string_view split = "split-declarators";
constexpr std::string_view cases = "remove-fallthrough";
constexpr std::string_view merge = "merge-returns";
constexpr std::string_view expand = "inline-functions";
constexpr std::string_view fold = "fold-constants";
constexpr std::string_view sweep = "remove-dead-code";

constexpr auto rows = std::to_array<row>({
    {"the declarators of a loop's header stay in its scope",
     {split, 79, loop, 1},
     {"int i = 7, k = i; for (int i = 2, n = i + 3; i < n; i++) { g1 += i; }"
      "words[1] = k * 10 + g1;"}},
    {"a default in the middle is entered, and run through",
     {cases, 123023003, switch_, 2},
     {"words[1] = f(1) * 1000000 + f(9) * 1000 + f(2);",
      "int f(const int x) { int r = 0; switch (x) { case 1: r = 1; default: r = r * 10 + 2;"
      "case 2: r = r * 10 + 3; break; case 3: r = 4; } return r; }"},
     {},
     false},
    {"a break and a continue in a clause that may fall through keep their targets",
     {cases, 1134, switch_, 2},
     {"for (int i = 0; i < 3; i++) { switch (advance()) { case 2: case 3: g1 = g1 * 10 + 1;"
      "if (i == 0) { continue; } case 7: if (i == 1) { break; } case 8: g1 = 0;"
      "case 4: g1 = g1 * 10 + 3; } } words[1] = g1 * 10 + g0;"},
     {},
     false},
    {"a return leaves two loops and a switch",
     {merge, 2399, return_, 1},
     {"words[1] = f(2) * 100 + f(7);",
      "int f(const int n) { for (int i = 0; i < 4; i++) { for (int j = 0; j < 4; j++) {"
      "switch (j) { case 3: if (i == n) { return i * 10 + j; } break; default: break; } } }"
      "return 99; }"},
     {"words[1] = f(2) * 100 + f(7);",
      "fn f(n: i32) -> i32 { for (var i = 0; i < 4; i++) { for (var j = 0; j < 4; j++) {"
      "switch j { case 3: { if i == n { return i * 10 + j; } } default: {} } } } return 99; }"}},
    {"an early return keeps what an out parameter holds",
     {merge, 12, return_, 0},
     {"int a; int b; f(a, true); f(b, false); words[1] = a * 10 + b;",
      "void f(out int x, const bool early) { x = 1; if (early) { return; } x = 2; }"},
     {"var a: i32; var b: i32; f(&a, true); f(&b, false); words[1] = a * 10 + b;",
      "fn f(x: ptr<function, i32>, early: bool) { *x = 1; if early { return; } *x = 2; }"},
     false},
    {"returns that end their function need no jump",
     {merge, 21, switch_, 0},
     {"words[1] = f(0) * 10 + f(5);",
      "int f(const int x) { if (x > 1) { return 1; } else { return 2; } }"},
     {"words[1] = f(0) * 10 + f(5);",
      "fn f(x: i32) -> i32 { if x > 1 { return 1; } else { return 2; } }"}},
    {"an inout argument is a copy until the callee returns",
     {expand, 51, call, 0},
     {"g1 = f(g0); words[1] = g0 * 10 + g1;", "int f(inout int x) { x = 5; return g0; }"}},
    {"the place of an out argument is fixed before the callee runs",
     {expand, 95, call, 0},
     {"f(table[g0]); words[1] = table[1] * 10 + table[2];", "void f(out int x) { g0++; x = 9; }"},
     {"f(&table[g0]); words[1] = table[1] * 10 + table[2];",
      "fn f(x: ptr<private, i32>) { g0++; *x = 9; }"},
     false},
    {"an argument is evaluated once, even if it is not used",
     {expand, 43, call, 0},
     {"words[1] = f(advance(), advance()) * 10 + g0;",
      "int f(const int a, const int b) { return a + a; }"},
     {"words[1] = f(advance(), advance()) * 10 + g0;",
      "fn f(a: i32, b: i32) -> i32 { return a + a; }"}},
    {"an argument keeps its value while the callee writes its variable",
     {expand, 12, call, 0},
     {"words[1] = f(g0);", "int f(const int a) { g0++; return a * 10 + g0; }"},
     {"words[1] = f(g0);", "fn f(a: i32) -> i32 { g0++; return a * 10 + g0; }"}},
    {"a callee's local is zero on each pass of the caller's loop",
     {expand, 3, call, 0},
     {},
     {"for (var i = 0; i < 3; i++) { words[1] = g1 + f(); g1 = words[1]; }",
      "fn f() -> i32 { var n: i32; n++; return n; }"}},
    {"a caller's local does not capture a name in the callee",
     {expand, 72, call, 0},
     {"int g0 = 7; words[1] = g0 * 10 + advance();"},
     {"let g0 = 7; words[1] = g0 * 10 + advance();"}},
    {"calls in a loop's header run on each pass",
     {expand, 64, call, 0},
     {"for (int i = note(0); advance() < 6; i = f(i)) { if (i == 1) { continue; } g1 += i; }"
      "words[1] = g0 * 10 + g1 - 1;",
      "int f(const int x) { if (x > 8) { return 0; } return x + 1; }"},
     {"for (var i = note(0); advance() < 6; i = f(i)) { if i == 1 { continue; } g1 += i; }"
      "words[1] = g0 * 10 + g1 - 1;",
      "fn f(x: i32) -> i32 { if x > 8 { return 0; } return x + 1; }"}},
    {"a callee returns early in a continuing block",
     {expand, 3, call, 0},
     {},
     {"loop { g1++; continuing { break if f(g1); } } words[1] = g1;",
      "fn f(x: i32) -> bool { if x < 3 { return false; } return true; }"}},
    {"a call on the right of && or in an else-if runs only when it is reached",
     {expand, 21, call, 0},
     {"if (g0 > 1 && advance() > 0) { g1 = 5; } else if (advance() == 2) { g1 = 1; }"
      "else if (advance() == 3) { g1 = 2; } words[1] = g0 * 10 + g1;"},
     {"if g0 > 1 && advance() > 0 { g1 = 5; } else if advance() == 2 { g1 = 1; }"
      "else if advance() == 3 { g1 = 2; } words[1] = g0 * 10 + g1;"}},
    {"a constant argument or result makes no invalid constant",
     {expand, 2, call, 0},
     {},
     {"g0 /= zero(); words[1] = f(0) + g0;",
      "fn f(n: i32) -> i32 { return g0 / n; } fn zero() -> i32 { return 0; }"}},
    {"values pass through locals and identities",
     {fold, 15, binary, 1},
     {"int a = 3; int b = a * 4 + 2; a = b; words[1] = (g0 * 1 + g1 * 0) + (a - 0);"},
     {"var a = 3; let b = a * 4 + 2; a = b; words[1] = (g0 * 1 + g1 * 0) + (a - 0);"}},
    {"a value does not pass a write in a loop or a branch",
     {fold, 72, branch, 1},
     {"int a = 1; int b = 1; for (int i = 0; i < 3; i++) { g1 += a; a = a * 2; }"
      "if (g0 > 0) { b = 2; } words[1] = g1 * 10 + b;"},
     {"var a = 1; var b = 1; for (var i = 0; i < 3; i++) { g1 += a; a = a * 2; }"
      "if g0 > 0 { b = 2; } words[1] = g1 * 10 + b;"}},
    {"a value does not pass a label, a skipped operand or a callee's write",
     {fold, 112, call, 1},
     {"int a = 1; int b = 1; int c = 1; switch (g0) { case 0: a = 5; case 1: g1 = a; }"
      "if (g0 > 1 && (b = 7) > 0) { g1 = 0; } bump(c); words[1] = g1 * 100 + b * 10 + c;"},
     {"var c = 1; bump(&c); words[1] = 110 + c;"},
     false},
    {"an operand with an effect is not absorbed",
     {fold, 2, call, 1},
     {"g1 = advance() * 0; words[1] = g0 + g1;"},
     {"g1 = advance() * 0; words[1] = g0 + g1;"}},
    {"what would be an invalid constant stays for run time",
     {fold, 14, binary, 9},
     {},
     {"let zero = 0; let far = 33u; let past = 9; let high = 1;"
      "words[1] = g0 / zero + 7 / zero + (g0 << far) + (2i << far);"
      "if g0 > 1 { g1 = table[past]; g1 = clamp(g0, past, high); g1 %= zero; } g1 = g0 + g0;"}},
    {"dead stores and decided branches go",
     {sweep, 2, assignment, 2},
     {"int x; int unused; x = 5; x = 2; unused = x; if (false) { g1 = 1; } words[1] = x; x = 3;"},
     {"var x: i32; var unused: i32; x = 5; x = 2; unused = x; if false { g1 = 1; } words[1] = x;"
      "x = 3;"}},
    {"a store is read after a jump, on the next pass, or through a pointer",
     {sweep, 46, assignment, 5},
     {"int x; int y; for (int i; g0 < 3; g0++) { if (g0 == 2) { g1 = y; } y = 6; x = 4;"
      "if (g0 > 0) { continue; } x = 5; } words[1] = x * 10 + g1;"},
     {"var x: i32; var y: i32; let p = &y; y = 6; g1 = *p;"
      "loop { x = 4; if g0 > 0 { break; } x = 5; } words[1] = x * 10 + g1;"}},
    {"the effects of a dead value stay",
     {sweep, 4, call, 3},
     {"int a = advance(), b = 1; int[2] c; a = advance() + b; c[advance() & 1] = 1;"
      "words[1] = g0;"},
     {"var a = advance(); var c: array<i32, 2>; a = advance() + 1; c[advance() & 1] = 1;"
      "words[1] = g0;"},
     false},
    {"a call with no effect goes, unless it may not end",
     {sweep, 2, call, 2},
     {"int a = pure(); int b = spin(); int c = advance(); words[1] = g0;",
      "int pure() { return g0; } int spin() { while (g0 < 0) { } return 0; }"},
     {"let a = pure(); let b = spin(); let c = advance(); words[1] = g0;",
      "fn pure() -> i32 { return g0; } fn spin() -> i32 { while g0 < 0 { } return 0; }"}},
    {"a loop keeps its only way out, and a continuing block its declarations",
     {sweep, 1, break_, 2},
     {},
     {"if g0 > 1 { loop { if false { break; } } }"
      "loop { break; g1 = 5; let a = g0; continuing { g1 = a; } } words[1] = g0 + g1;"}},
});

}  // namespace optimiser_rows

std::vector<optimiser_trap> optimiser_traps(dialect language) {
  std::vector<optimiser_trap> traps;
  for (const optimiser_rows::row& entry : optimiser_rows::rows) {
    const optimiser_rows::text& parts = language == dialect::wgsl ? entry.wgsl : entry.c_like;
    const auto& [pass, result, kind, count] = entry.expected;
    if (!parts.main.empty() && (entry.suits_variant_tree || language != dialect::variant_tree)) {
      const std::string source = program_around(language, parts.functions, parts.main);
      traps.push_back({{std::string(entry.name), source, result}, pass, kind, count});
    }
  }
  return traps;
}

}  // namespace battery
