#pragma once

#include <cstdio>
#include <cstdlib>

namespace runner {

[[noreturn]] inline void report(const char* problem) {
  std::fprintf(stderr, "%s\n", problem);
  std::_Exit(1);
}

inline void require(bool condition, const char* problem) {
  if (!condition) {
    report(problem);
  }
}

}  // namespace runner
