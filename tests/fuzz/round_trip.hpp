// What must hold for any text at all that is given to the compiler.
#pragma once

#include <string>
#include <string_view>

namespace fuzz {

// Reads the text, runs passes, emits WGSL and MSL, and reads the WGSL again. Returns what went
// wrong, or nothing. A located error about the text is not a fault.
std::string find_fault(std::string_view source);

}  // namespace fuzz
