// Seeded random programs in the text form of the SSA example.
#pragma once

#include <cstdint>
#include <string>

namespace ssa_tests {

// A program that always ends and has no undefined behaviour. With `stores_pointers`, pointers also
// go into structs, variables and results, which WGSL does not allow.
std::string random_ir(std::uint32_t seed, bool stores_pointers);

}  // namespace ssa_tests
