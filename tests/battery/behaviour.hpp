// What the battery observes of a run.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace battery {

struct behaviour {
  std::vector<std::int32_t> words;  // The buffer afterwards.
  std::vector<std::string> log{};   // Its writes in order, if the host can tell.
};

// The passes after which a test of the guards takes a program's loops to be endless.
inline constexpr std::size_t unguarded_loop_budget = 3000;

// Once expressions are separated, a program must do the same in either order.
enum class operand_order : std::uint8_t { left_to_right, right_to_left };

}  // namespace battery
