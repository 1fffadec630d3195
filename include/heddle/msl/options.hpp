// What an engine can choose about the MSL. The defaults are safe.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <heddle/core/enum_names.hpp>
#include <heddle/msl/vertex_layout.hpp>

namespace heddle::msl {

// A version of the Metal Shading Language.
struct version {
  std::uint32_t major = 3;
  std::uint32_t minor = 2;

  friend constexpr auto operator<=>(version, version) = default;
};

inline constexpr version oldest_version{2, 3};
inline constexpr version first_version_with_math_mode{3, 2};

// The GPUs that will run the output. It has the workarounds that they need, and no others.
enum class gpu_family : std::uint8_t {
  any,
  apple,   // All Apple silicon.
  apple8,  // Apple silicon up to M2 and A16.
  amd,
  intel
};

constexpr auto names_of(gpu_family /*tag*/) {
  return spellings({"any", "apple", "apple8", "amd", "intel"});
}

// Metal's `math_mode`. With `fast` an infinity is undefined behaviour, which can remove any guard.
enum class math_mode : std::uint8_t { relaxed, safe, fast };

constexpr auto names_of(math_mode /*tag*/) {
  return spellings({"relaxed", "safe", "fast"});
}

// Each measure closes a way in which Metal leaves undefined what WGSL defines.
struct safety_measures {
  bool clamp_indices = true;       // Of arrays, vectors, matrices and buffer views.
  bool clamp_texels = true;        // Coordinates, layers, levels and samples of loads and stores.
  bool bound_loops = true;         // Metal may otherwise assume that every loop ends.
  bool guard_division = true;      // Integer `/` and `%` by zero, and of the least integer by -1.
  bool mask_shifts = true;         // Shifts by the width of the type or more.
  bool wrap_signed = true;         // Signed overflow.
  bool clamp_float_to_int = true;  // Conversions of values that are out of range.
  bool zero_variables = true;      // Function and private variables without an initialiser.
  bool zero_workgroup_memory = true;
  bool preserve_padding = true;  // A store to a buffer leaves the bytes between members alone.

  static constexpr safety_measures none() {
    return {false, false, false, false, false, false, false, false, false, false};
  }
};

// Puts `@group(group) @binding(binding)` in a slot of the buffer, texture or sampler table.
struct binding_slot {
  std::uint32_t group = 0;
  std::uint32_t binding = 0;
  std::uint32_t slot = 0;
};

// `name` is an override's name, or its `@id` in decimal. A boolean is 0 or 1.
struct override_value {
  std::string name{};
  double value = 0;
};

struct options {
  // The only entry point to translate. If it is empty, all of them go in one file.
  std::string entry_point{};
  version metal_version{};

  // For each entry point, resources that are not listed take the lowest free slots of their table,
  // in order of group and binding.
  std::vector<binding_slot> bindings{};
  // By default these take the highest free buffer slots: first the sizes, then the immediates.
  std::optional<std::uint32_t> sizes_slot{};
  std::optional<std::uint32_t> immediates_slot{};

  std::vector<override_value> overrides{};
  // An override that is given no value becomes a function constant. If this is off it takes its
  // default, and it is an error if it has none.
  bool function_constants = true;

  safety_measures safety{};

  // Vertex shaders also output `[[point_size]]` as 1, which Metal needs in order to draw points.
  bool writes_point_size = false;

  // If it is not empty, `#line` directives refer Metal's messages and profiles to this file.
  std::string line_directive_file{};

  // Validates the tree after every pass, and names a pass that breaks it.
  bool checked = false;

  gpu_family gpu{};
  math_mode math{};

  // Fragment shaders write only the samples that this mask has.
  std::uint32_t sample_mask = 0xFFFFFFFFU;

  // Clamps `frag_depth` to the viewport's range, which the engine binds as two floats. By default
  // that buffer takes the highest free slot.
  bool clamps_frag_depth = false;
  std::optional<std::uint32_t> depth_range_slot{};

  // If there are any, vertex shaders read their inputs from these buffers, and stay inside them.
  std::vector<vertex_buffer_layout> vertex_buffers{};
};

}  // namespace heddle::msl
