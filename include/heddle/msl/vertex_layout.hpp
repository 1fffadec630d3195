// Where a vertex shader finds its inputs, as in WebGPU's GPUVertexBufferLayout.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <heddle/core/enum_names.hpp>

namespace heddle::msl {

// clang-format off
enum class vertex_format : std::uint8_t {
  uint8, uint8x2, uint8x4, sint8, sint8x2, sint8x4,
  unorm8, unorm8x2, unorm8x4, snorm8, snorm8x2, snorm8x4,
  uint16, uint16x2, uint16x4, sint16, sint16x2, sint16x4,
  unorm16, unorm16x2, unorm16x4, snorm16, snorm16x2, snorm16x4,
  float16, float16x2, float16x4,
  float32, float32x2, float32x3, float32x4,
  uint32, uint32x2, uint32x3, uint32x4,
  sint32, sint32x2, sint32x3, sint32x4,
  unorm10_10_10_2, unorm8x4_bgra
};

constexpr auto names_of(vertex_format /*tag*/) {
  return spellings({
      "uint8", "uint8x2", "uint8x4", "sint8", "sint8x2", "sint8x4",
      "unorm8", "unorm8x2", "unorm8x4", "snorm8", "snorm8x2", "snorm8x4",
      "uint16", "uint16x2", "uint16x4", "sint16", "sint16x2", "sint16x4",
      "unorm16", "unorm16x2", "unorm16x4", "snorm16", "snorm16x2", "snorm16x4",
      "float16", "float16x2", "float16x4",
      "float32", "float32x2", "float32x3", "float32x4",
      "uint32", "uint32x2", "uint32x3", "uint32x4",
      "sint32", "sint32x2", "sint32x3", "sint32x4",
      "unorm10-10-10-2", "unorm8x4-bgra"});
}
// clang-format on

enum class step_mode : std::uint8_t { vertex, instance };

constexpr auto names_of(step_mode /*tag*/) {
  return spellings({"vertex", "instance"});
}

struct vertex_attribute {
  std::uint32_t location = 0;
  vertex_format format{};
  std::uint32_t offset = 0;  // In bytes, from the start of the element.
};

struct vertex_buffer_layout {
  std::uint32_t stride = 0;  // In bytes. With 0, every vertex reads the first element.
  step_mode step{};
  std::vector<vertex_attribute> attributes{};
  std::optional<std::uint32_t> slot{};  // By default, the highest free buffer slot.
};

}  // namespace heddle::msl
