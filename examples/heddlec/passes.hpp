// The passes that can be named on the command line. A `heddle::pipeline` is put together at compile
// time, so this keeps each pass's properties as data.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <heddle/core/diagnostics.hpp>

#include "settings.hpp"

namespace heddle::ast {
struct module;
}

namespace heddle::glsl {
class adapter;
}

namespace heddlec {

// A bit for each property.
using property_set = std::uint32_t;

// Whether variables are named as places, as in WGSL, or through pointers with loads and stores.
enum class form : std::uint8_t { either, references, pointers };

struct named_pass {
  std::string_view name;
  std::string_view summary;
  void (*run)(heddle::ast::module&, const settings&, heddle::diagnostics&);
  // Null if glslang's tree lacks a tier that the pass needs.
  void (*run_on_glslang)(heddle::glsl::adapter&, const settings&, heddle::diagnostics&) = nullptr;
  property_set needs = 0;
  property_set establishes = 0;
  property_set preserves = 0;
  form takes = form::references;
  form leaves = form::either;  // Which means unchanged.

  property_set held_after(property_set before) const { return (before & preserves) | establishes; }
};

// One for each file of passes/.
std::span<const named_pass> checking_passes();
std::span<const named_pass> expression_passes();
std::span<const named_pass> variable_passes();
std::span<const named_pass> declaration_passes();
std::span<const named_pass> optimising_passes();
std::span<const named_pass> guard_passes();

std::span<const named_pass> all_passes();

// Validates the tree, and then checks each of the properties.
void check_tree(heddle::ast::module& tree, property_set held, heddle::diagnostics& messages);
void check_tree(heddle::glsl::adapter& host, property_set held, heddle::diagnostics& messages);

// Reads the text as a browser would, for the rules that span a module, such as that on aliasing.
void check_wgsl_output(std::string_view text, const settings& asked, heddle::diagnostics& messages);

}  // namespace heddlec
