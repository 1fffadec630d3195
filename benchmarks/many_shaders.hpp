#pragma once

#include <string>
#include <vector>

namespace benchmarks {

// Registers `many_shaders/...`: traversals of each valid one of these shaders in turn. With none,
// they run on several hundred generated ones.
void register_many_shaders(std::vector<std::string> sources);

}  // namespace benchmarks
