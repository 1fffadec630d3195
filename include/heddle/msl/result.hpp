// The MSL, and what an engine must know to bind and dispatch it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <heddle/core/diagnostics.hpp>
#include <heddle/core/enum_names.hpp>
#include <heddle/host/interface.hpp>
#include <heddle/host/type_vocabulary.hpp>

namespace heddle::msl {

// Metal's argument tables. Each numbers its slots from 0.
enum class table : std::uint8_t { buffer, texture, sampler };

constexpr auto names_of(table /*tag*/) {
  return spellings({"buffer", "texture", "sampler"});
}

// What every GPU that runs Metal has, at most.
constexpr std::uint32_t slot_count(table which) {
  constexpr std::array<std::uint32_t, 3> counts{31, 128, 16};
  return counts[static_cast<std::size_t>(which)];
}

struct resource {
  std::string name{};  // In the source.
  std::uint32_t group = 0;
  std::uint32_t binding = 0;
  msl::table table{};
  std::uint32_t slot = 0;
  // For a buffer whose length the shader needs: the index of the 32-bit word of the sizes buffer
  // that must hold the size of the binding in bytes.
  std::optional<std::uint32_t> size_index{};
  // For a buffer: the least size of a binding, in bytes.
  std::uint32_t minimum_size = 0;
};

// A workgroup variable that the engine allocates: an array whose length is a function constant or,
// before Metal 3, anything that holds a matrix. The length of threadgroup memory at `slot` must be
// `element_size` times the length, rounded up to a multiple of 16.
struct threadgroup_array {
  std::string name{};
  std::uint32_t slot = 0;
  std::uint32_t element_size = 0;
  std::uint32_t length = 0;       // 0 if it depends on a function constant.
  std::string length_override{};  // That constant, unless the length is an expression like `n * 2`.
  std::string length_name{};      // Its override in `size_formulas`, if `length` is 0.
};

// One of `options::vertex_buffers` that an entry point reads.
struct vertex_buffer {
  std::uint32_t index = 0;  // In the options.
  std::uint32_t slot = 0;
  std::uint32_t size_index = 0;  // As that of a resource.
};

struct entry_point {
  std::string name{};      // In the source.
  std::string msl_name{};  // For `newFunctionWithName:`.
  shader_stage stage{};
  // A dimension is 0 if it depends on a function constant.
  std::array<std::uint32_t, 3> threadgroup_size{};
  // From `@subgroup_size`, or 0. Metal cannot be asked for one: compare `threadExecutionWidth`.
  std::uint32_t subgroup_size = 0;
  // The bytes that the kernel declares, which leaves out `threadgroup_arrays`.
  std::uint32_t threadgroup_memory = 0;
  std::vector<threadgroup_array> threadgroup_arrays{};
  // Those that the entry point uses, in order of group and binding.
  std::vector<resource> resources{};
  // Buffer slots, if the entry point needs them.
  std::optional<std::uint32_t> sizes_slot{};
  std::optional<std::uint32_t> immediates_slot{};
  std::optional<std::uint32_t> depth_range_slot{};
  std::vector<vertex_buffer> vertex_buffers{};
  // For each size that depends on a function constant, its override in `size_formulas`.
  std::array<std::string, 3> threadgroup_size_names{};
  std::string subgroup_size_name{};
};

// An override that is set when the Metal function is made.
struct function_constant {
  std::string name{};  // In the source.
  std::uint32_t index = 0;
  scalar_kind type{};
  bool has_default = false;
};

// True unless there was an error. After an error only `diagnostics` is filled.
struct [[nodiscard]] result {
  std::string text{};
  std::vector<entry_point> entry_points{};
  std::vector<function_constant> function_constants{};
  // Compile with `preserveInvariance` on.
  bool has_invariant_position = false;
  heddle::diagnostics diagnostics{};
  // Compile with `fastMathEnabled` off: this version of Metal cannot be told so in the text.
  bool needs_fast_math_off = false;
  // The overrides that sizes depend on, as WGSL. `sizes_for` in dispatch_sizes.hpp evaluates them.
  std::string size_formulas{};

  explicit operator bool() const { return !diagnostics.has_errors(); }
};

}  // namespace heddle::msl
