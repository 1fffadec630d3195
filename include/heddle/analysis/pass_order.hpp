// The two rules of order that concern nearly every pass which edits a tree. Such a pass says:
//
//   static constexpr auto invalidates = properties<original_uniformity, final_names>;
#pragma once

#include <string_view>

#include <heddle/core/properties.hpp>

namespace heddle {

// The uniformity analysis would give the verdict that it gives on the program as it was written.
// To judge an edited program instead, put `assume<original_uniformity>{}` before the analysis.
struct original_uniformity : holds_of_input {
  static constexpr std::string_view name = "original uniformity";
};

// No name has been made, and no use of one has been moved, since `rename` made them all printable.
struct final_names : holds_of_output {
  static constexpr std::string_view name = "final names";
};

}  // namespace heddle
