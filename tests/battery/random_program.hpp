// Seeded random programs whose results depend on the order of their effects.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace battery {

enum class dialect : std::uint8_t {
  class_tree,           // Pointers never outlive what they point to.
  class_tree_escaping,  // Pointers to locals are returned and stored.
  variant_tree,         // What `parse_variant_tree` takes of the class tree's language.
  glsl,
  wgsl
};

// A compute shader `main` for one invocation. It reads and writes 64 signed words at binding 0,
// always ends, and has no undefined behaviour. A seed gives the same text with every compiler.
std::string random_program(dialect language, std::uint32_t seed);

// A shader with the given `main` and the declarations that every random program starts with:
// `words`, the struct `Pair`, the globals `g0` (1), `g1`, `table` and `pair`, and the functions
// `note(x)`, `mark(x)`, `advance()` and `bump(x)`. See generator/program.cpp.
std::string program_around(dialect language, std::string_view functions, std::string_view main);

// How many programs a test runs: the environment variable HEDDLE_RANDOM_PROGRAMS, or `sample`.
std::uint32_t program_count(std::uint32_t sample);

}  // namespace battery
