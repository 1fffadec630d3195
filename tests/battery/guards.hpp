// Tests of the guards that every host runs.
#pragma once

#include <array>
#include <cstdint>
#include <exception>
#include <string>
#include <string_view>

#include "battery/pass_table.hpp"
#include "battery/wild_program.hpp"

namespace battery {

inline constexpr std::array<std::string_view, 4> every_guard{"zero-variables", "bound-loops",
                                                             "clamp-indices", "guard-arithmetic"};

// What a program does on a target that defines nothing, where the host has such a mode.
template <subject Subject>
behaviour run_unguarded(Subject& program) {
  if constexpr (requires { program.run_unguarded(); }) {
    return program.run_unguarded();
  } else {
    return program.run(operand_order::left_to_right);
  }
}

template <subject Subject>
bool trips(Subject& program) {
  try {
    run_unguarded(program);
    return false;
  } catch (const std::exception& /*fault*/) {
    return true;
  }
}

// Loops get a limit that a test can reach.
template <subject Subject>
void guard(Subject& program, std::string_view name, std::uint64_t limit) {
  INFO(name);
  REQUIRE((name == "bound-loops" ? transform(program, heddle::bound_loops{.limit = limit})
                                 : run_pass(program, name)) == no_messages);
}

template <subject Subject>
std::string text_or_nothing([[maybe_unused]] Subject& program) {
  if constexpr (requires { program.text(); }) {
    return program.text();
  } else {
    return {};
  }
}

// A fault, the guard that removes it, and word 1 afterwards. `int` stands for a declaration.
struct hazard_case {
  std::string_view guard;
  std::string_view main;
  std::int32_t result;
};

inline constexpr std::array<hazard_case, 14> hazard_cases{{
    {"clamp-indices", "words[1] = table[words[9]];", 7},
    {"clamp-indices", "table[advance() * 9] = 5; words[1] = table[3] * 10 + g0;", 52},
    {"clamp-indices", "words[1] = bump_last(words[9]);", 8},
    {"clamp-indices",
     "for (int i = 0; i < 4; i++) { int j = bump(REF i); words[1] = table[i + 1]; }", 7},
    {"clamp-indices", "for (int i = 0; !(4 < i); i++) { words[1] = table[i]; }", 7},
    {"guard-arithmetic", "words[1] = words[9] / words[0];", 9},
    {"guard-arithmetic", "words[1] = (-2147483647 - words[1]) / -words[1] + 2147483647;", -1},
    {"guard-arithmetic", "table[advance()] /= words[0]; words[1] = table[2] * 10 + g0;", 52},
    {"guard-arithmetic",
     "for (int i = 0; i < 2; table[advance()] /= words[0]) { int g0 = i; i++; "
     "if (g0 == 0) { continue; } } words[1] = table[2] * 10 + g0;",
     53},
    {"bound-loops", "while (0 < words[2]) { words[1] += 1; }", 11},
    {"bound-loops", "for (;;) { words[1] += 1; if (0 < words[2]) { continue; } break; }", 11},
    {"bound-loops", "for (int i = 2147483646; !(2147483647 < i); i++) { words[1] += 1; }", 11},
    {"bound-loops", "for (int i = 0; i < 4; i++) { i = i - 1; words[1] += 1; }", 11},
    {"bound-loops", "words[1] = never_returns();", 0},
}};

inline std::string replaced(std::string text, std::string_view old, std::string_view fresh) {
  for (std::size_t at = text.find(old); at != std::string::npos;
       at = text.find(old, at + fresh.size())) {
    text.replace(at, old.size(), fresh);
  }
  return text;
}

inline std::string hazard_program(dialect language, std::string_view main) {
  const bool is_wgsl = language == dialect::wgsl;
  const std::string functions =
      is_wgsl ? "fn bump_last(i: i32) -> i32 { var t = table; return bump(&t[i]); }\n"
                "fn never_returns() -> i32 { loop { if words[2] < 0 { return 5; } } }\n"
              : "int bump_last(const int i) { return bump(table[i]); }\n"
                "int never_returns() { while (true) { if (words[2] < 0) { return 5; } } }\n";
  const std::string text = replaced(std::string(main), "REF ", is_wgsl ? "&" : "");
  return program_around(language, functions, is_wgsl ? replaced(text, "int ", "var ") : text);
}

// A real driver is not given the unguarded program, which may crash or hang it.
template <subject Subject>
void check_hazard_cases(bool is_interpreted) {
  for (const hazard_case& entry : hazard_cases) {
    INFO(entry.main);
    Subject program(hazard_program(Subject::language, entry.main));
    CHECK((!is_interpreted || trips(program)));
    guard(program, entry.guard, 10);
    // On the reference AST, a counter that wraps is a second fault.
    guard(program, "guard-arithmetic", 10);
    INFO(text_or_nothing(program));
    CHECK(run_unguarded(program).words[1] == entry.result);
  }
}

template <subject Subject>
void apply_guards(Subject& program, std::uint32_t seed, std::uint64_t limit) {
  for (std::size_t count = 0; count < every_guard.size(); ++count) {
    const std::size_t turn = seed % 8 < 4 ? count : every_guard.size() - 1 - count;
    guard(program, every_guard[(seed + turn) % every_guard.size()], limit);
  }
}

// The guards, in several orders, give a wild program the result of its tame twin. With loops that
// may never end there is no twin, and the program must only run without a fault. Either way, a
// guard that value_ranges drops wrongly is missed.
template <subject Subject>
void check_wild_programs(std::uint32_t sample, bool is_interpreted) {
  std::uint32_t faults = 0;
  for (std::uint32_t seed = 0; seed < program_count(sample); ++seed) {
    const bool loops_end = seed % 3 != 0 || !is_interpreted;
    const std::string source = wild_program(Subject::language, seed, temper::wild, loops_end);
    INFO("seed " << seed << ":\n" << source);
    Subject program(source);
    faults += is_interpreted && loops_end && trips(program) ? 1 : 0;
    apply_guards(program, seed, loops_end ? UINT64_MAX : 9);
    const std::string printed = text_or_nothing(program);
    INFO("became:\n" << printed);
    const behaviour actual = run_unguarded(program);
    if (loops_end) {
      Subject twin(wild_program(Subject::language, seed, temper::tame, loops_end));
      require_same(actual, twin.run(operand_order::left_to_right));
    }
    if constexpr (Subject::language == dialect::wgsl) {
      Subject reread(printed);
      require_same(run_unguarded(reread), actual);
    }
  }
  CHECK((!is_interpreted || faults * 6 > program_count(sample)));
}

}  // namespace battery
