// Runs one invocation of a program's first entry point.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "class_tree/compiler/program.hpp"

namespace class_tree {

enum class lifetime : std::uint8_t {
  invocation,  // The language's rule: each variable has one address, and outlives its scope.
  scope        // C's and Metal's rule: using a pointer to a dead local is a fault.
};

struct run_options {
  lifetime locals = lifetime::invocation;
  // Evaluates operands from the right, as a C++ compiler may.
  bool reverse_operands = false;
  std::int32_t invocation_id = 0;
  // Makes a shift count outside 0 to 31 a fault. The language takes its low five bits.
  bool checks_shifts = false;
  std::size_t loop_budget = 10'000'000;  // The most passes through all loops together.
};

struct run_result {
  std::vector<std::int32_t> words;  // Of binding 0. In each binding, word `i` starts as `i`.
  std::vector<std::string> log;     // Buffer writes, barriers and native calls, in order.
};

// Throws `error` for a fault: a null or dead pointer, a subscript out of range, a zero divisor, the
// most negative integer divided by -1, recursion, a missing return, or a spent loop budget. A
// native function returns zero.
run_result run(const program& source, const run_options& options = {});

}  // namespace class_tree
