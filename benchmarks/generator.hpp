// Writes WGSL of any size.
#pragma once

#include <cstddef>
#include <string>

namespace benchmarks {

// A valid compute shader of at least `bytes` bytes, the same for the same seed. Its functions are
// random, because a processor learns the branches of a repeated shape and flatters the figures.
std::string generated_shader(std::size_t bytes, unsigned seed = 1);

}  // namespace benchmarks
