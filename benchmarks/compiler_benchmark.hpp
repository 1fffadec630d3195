// The reference compiler's benchmarks, which take their shaders from the command line.
#pragma once

#include <string>

namespace benchmarks {

// Adds check/NUMBER, msl/NUMBER, msl_reused/NUMBER, phases/NUMBER and threads/NUMBER.
void register_shader(int number, const std::string& source);

}  // namespace benchmarks
