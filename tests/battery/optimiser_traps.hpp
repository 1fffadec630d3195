// Small programs that simpler normalisers and optimisers get wrong.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <heddle/host/category.hpp>

#include "battery/traps.hpp"

namespace battery {

// Besides keeping the result, `pass` must leave `count` nodes of one kind in the functions that the
// trap writes itself.
struct optimiser_trap : trap {
  std::string_view pass;
  heddle::category kind{};
  std::size_t count = 0;
};

// Those that the dialect can say.
std::vector<optimiser_trap> optimiser_traps(dialect language);

}  // namespace battery
