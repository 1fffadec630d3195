// How large a shader the reader takes. Past a limit it stops with a located error.
#pragma once

#include <cstdint>

namespace heddle::wgsl {

// Each default is at or above the minimum that the WGSL specification asks for.
struct limits {
  std::uint32_t source_bytes = 256U << 20U;

  // These two bound the reader's recursion. The defaults fit a 256 KB stack.
  std::uint32_t statement_depth = 127;   // Blocks inside one another, in a function body.
  std::uint32_t expression_depth = 160;  // Brackets inside one another. Chains do not count.

  std::uint32_t type_depth = 255;
  std::uint32_t struct_members = 16383;
  std::uint32_t function_parameters = 255;
  std::uint32_t case_selectors = 16383;  // In one switch.
  std::uint32_t array_elements = 65535;  // In any declaration but that of a storage buffer.

  // The reader stops after this many errors.
  std::uint32_t errors = 20;
};

}  // namespace heddle::wgsl
