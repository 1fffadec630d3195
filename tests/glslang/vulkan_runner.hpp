// Runs SPIR-V on Mesa's CPU driver, which knows nothing of Heddle and so can judge it.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace glslang_tests {

using words = std::array<std::uint32_t, 64>;

constexpr std::uint32_t buffer_parts = 4;

// Dispatches one workgroup of `main`. Binding 0 is a storage buffer whose word `i` starts as `i`;
// the result is that buffer afterwards. Binding 1 is an array of its equal parts, and the push
// constants start with its address. Throws if there is no CPU device or a Vulkan call fails.
words run_spirv(std::span<const std::uint32_t> code);

}  // namespace glslang_tests
