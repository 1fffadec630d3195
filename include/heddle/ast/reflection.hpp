// What a program must know to build a pipeline for a module: its entry points, resources, overrides
// and struct layouts. For JSON, see reflection_json.hpp.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <heddle/ast/module.hpp>
#include <heddle/core/config.hpp>
#include <heddle/core/diagnostics.hpp>

namespace heddle::ast {

namespace reflected {

// Types are spelled as in WGSL. Offsets, sizes and strides are in bytes.
struct member {
  std::string name{};
  std::string type{};
  std::uint32_t offset = 0;
  std::uint32_t size = 0;
  std::uint32_t align = 0;
  std::optional<std::uint32_t> stride{};  // Between an array's elements or a matrix's columns.
};

// An array with no fixed length counts as one element.
struct structure {
  std::string name{};
  std::uint32_t size = 0;
  std::uint32_t align = 0;
  std::vector<member> members{};
};

enum class resource_kind : std::uint8_t {
  uniform_buffer,
  storage_buffer,
  sampler,
  comparison_sampler,
  texture
};

constexpr auto names_of(resource_kind /*tag*/) {
  return spellings(
      {"uniform_buffer", "storage_buffer", "sampler", "comparison_sampler", "texture"});
}

struct resource {
  std::string name{};
  std::string type{};
  std::uint32_t group = 0;
  std::uint32_t binding = 0;
  resource_kind kind{};
  access_mode access{};                         // Of a buffer or a storage texture.
  std::optional<std::uint32_t> minimum_size{};  // Of a buffer.
  texture_kind texture{};
  texture_dimension dimension{};
  scalar_kind sample_type{};
  texel_format format{};
};

struct override_constant {
  std::string name{};
  std::optional<std::uint32_t> id{};
  scalar_kind type{};
  bool has_default = false;
  std::optional<double> default_value{};  // Unless it depends on other overrides.
};

// A stage's input or output. A struct gives one for each member.
struct stage_variable {
  std::string name{};  // Empty for a result that is not a struct.
  std::string type{};
  heddle::attributes attributes{};
};

// A number, or else an override. With neither it is an expression of overrides, such as `n * 2`.
struct size {
  std::optional<std::uint32_t> value{};
  std::optional<std::string> override_name{};
};

// The lists name what the entry point uses, itself or through its callees.
struct entry_point {
  std::string name{};
  shader_stage stage{};
  std::optional<std::array<size, 3>> workgroup_size{};
  std::optional<size> subgroup_size{};
  std::optional<std::uint64_t> workgroup_memory{};  // Unless an override sizes some of it.
  std::uint32_t immediate_size = 0;
  std::vector<stage_variable> inputs{};
  std::vector<stage_variable> outputs{};
  std::vector<resource> resources{};
  std::vector<std::string> overrides{};
};

}  // namespace reflected

// Resources are in order of group and binding, and all else in the order of the module.
struct reflection {
  std::vector<extension> extensions{};
  std::vector<reflected::entry_point> entry_points{};
  std::vector<reflected::resource> resources{};
  std::vector<reflected::override_constant> overrides{};
  std::vector<reflected::structure> structures{};
  // Has an error if the reflection would be far larger than the source. The lists are then empty.
  heddle::diagnostics diagnostics{};

  explicit operator bool() const { return !diagnostics.has_errors(); }
};

// The result owns its text, and so outlives the module.
HEDDLE_API reflection reflect(const module& tree);

}  // namespace heddle::ast

#ifndef HEDDLE_SEPARATE_COMPILATION
#include <heddle/ast/detail/reflect.hpp>
#endif
