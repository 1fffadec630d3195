// Runs one invocation of a program's first entry point.
//
// Operands run left to right, and a compound assignment reads its target last. An `inout` argument
// is located in its turn, copied in when the call starts, and copied out when it ends. Cases do not
// fall through. Integer arithmetic wraps. Operators work lane by lane, and a scalar operand stands
// for every lane. A `Construct` with no argument is zero. A `ThreadId` needs no declaration.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "variant_tree/compiler/ast.hpp"

namespace sl {

// A fault of a running program.
struct error : std::runtime_error {
  error(Loc where, const std::string& message);
};

struct run_options {
  // Evaluates operands from the right, as a C++ compiler may.
  bool reverse_operands = false;
  std::uint32_t thread_id = 0;
  std::size_t loop_budget = 10'000'000;  // The most passes through all loops together.
};

struct run_result {
  // The bits of the buffer at binding 0. In each buffer and uniform, scalar `i` starts as `i`.
  std::vector<std::int32_t> words;
  std::vector<std::string> log;  // Buffer writes and barriers, in order.
};

// Throws `error` for a fault: a read of what was never set, a null or dead pointer, a subscript out
// of range, an integer divisor of zero, the most negative integer divided by -1, recursion, a
// missing return, a spent loop budget, or 1,000 levels of nesting.
run_result run(const Program& program, const run_options& options = {});

}  // namespace sl
