// Small programs that simpler versions of the passes get wrong, and long ones.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "battery/random_program.hpp"

namespace battery {

struct trap {
  std::string name;
  std::string source;
  std::int32_t result = 0;  // What it leaves in word 1.
};

// Those that the dialect can say.
std::vector<trap> ordering_traps(dialect language);

std::string repeat(std::string_view text, std::size_t count);

// Each leaves `count` in word 1, and has a side effect in each step.
std::string long_sum(dialect language, std::size_t count);
std::string long_conjunction(dialect language, std::size_t count);
std::string long_else_if_chain(dialect language, std::size_t count);

}  // namespace battery
