// Runs SPIR-V on Mesa's CPU driver, which knows nothing of Heddle and so can judge it.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace glslang_tests {

using words = std::array<std::uint32_t, 64>;

// Dispatches one workgroup of `main`. Binding 0 is a storage buffer whose word `i` starts as `i`;
// the result is that buffer afterwards. Throws if there is no CPU device or a Vulkan call fails.
words run_spirv(std::span<const std::uint32_t> code);

}  // namespace glslang_tests
