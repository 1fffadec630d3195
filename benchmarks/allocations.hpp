// Counts allocations. A program that links allocations.cpp has its `operator new` replaced.
#pragma once

#include <cstddef>

namespace benchmarks {

// Those of the calling thread.
std::size_t allocations_so_far();

}  // namespace benchmarks
