// Random blocks with random qualifiers. Each scalar is given a value of its own, so the words that
// Mesa leaves, running glslang's SPIR-V, show every offset, stride and matrix order.
#include <array>
#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "battery/random_program.hpp"
#include "glslang/metal.hpp"

namespace layout_test {

using namespace glslang_tests;
using heddle::concat;

class block_generator {
 public:
  block_generator(std::uint32_t seed, bool is_for_wgsl)
      : random_(seed), is_for_wgsl_(is_for_wgsl) {}

  std::string shader() {
    const std::string_view packing = pick({"", "std140, ", "std430, ", "scalar, "});
    std::string members;
    std::string body;
    for (std::uint32_t index = 0, count = 1 + below(3); index < count; ++index) {
      const part member = declare(concat('m', index), 2);
      members += concat(member_layout(index, !packing.empty()), member.declaration);
      for (const leaf& scalar : member.leaves) {
        body += concat(scalar.path, " = ", scalar.type, '(', ++value_, ");\n");
      }
    }
    return concat("#version 450\n#extension GL_EXT_scalar_block_layout : require\n",
                  "#extension GL_EXT_shader_explicit_arithmetic_types : require\n", structs_,
                  pick({"", "", "layout(row_major) buffer;\n"}), "layout(", packing,
                  pick({"", "row_major, ", "column_major, "}), "binding = 0) buffer Data {\n",
                  members, "};\nvoid main() {\n", body, "}\n");
  }

 private:
  struct leaf {
    std::string path;
    std::string_view type;
  };

  struct part {
    std::string declaration;
    std::vector<leaf> leaves;
  };

  // With the prefixes of their vectors. WGSL has the first four.
  static constexpr std::pair<std::string_view, std::string_view> scalars[] = {
      {"float", ""},     {"int", "i"},       {"uint", "u"},       {"bool", "b"},
      {"uint8_t", "u8"}, {"int16_t", "i16"}, {"uint16_t", "u16"}, {"int64_t", "i64"}};

  std::uint32_t below(std::size_t limit) { return static_cast<std::uint32_t>(random_() % limit); }

  std::string_view pick(std::initializer_list<std::string_view> choices) {
    return choices.begin()[below(choices.size())];
  }

  std::string member_layout(std::uint32_t index, bool has_packing) {
    std::string text(pick({"", "", "layout(row_major) ", "layout(column_major) "}));
    if (has_packing && below(4) == 0) {
      text += concat("layout(align = ", 4U << below(4), ") ");
    }
    // Vulkan allows offsets in any order. The block is rejected if two members overlap.
    if (below(5) == 0) {
      text += concat("layout(offset = ", 16 * below(3) + 48 * below(index + 2), ") ");
    }
    return text;
  }

  static std::vector<leaf> subscripted(const std::vector<leaf>& leaves, std::uint32_t count) {
    std::vector<leaf> all;
    for (std::uint32_t index = 0; index < count; ++index) {
      for (const leaf& inner : leaves) {
        all.push_back({concat('[', index, ']', inner.path), inner.type});
      }
    }
    return all;
  }

  // `declaration` is the name of the type.
  part make_type(int depth) {
    const std::uint32_t kind = below(depth == 0 ? 4 : 5);
    const std::uint32_t rows = 2 + below(3);
    const auto [scalar, prefix] = scalars[below(is_for_wgsl_ ? 4 : std::size(scalars))];
    if (kind == 0) {
      return {std::string(scalar), {{"", scalar}}};
    }
    if (kind <= 2) {
      return {concat(prefix, "vec", rows), subscripted({{"", scalar}}, rows)};
    }
    if (kind == 3) {
      const std::uint32_t columns = 2 + below(2);
      return {concat("mat", columns, 'x', rows),
              subscripted(subscripted({{"", "float"}}, rows), columns)};
    }
    part whole;
    std::string fields;
    for (std::uint32_t index = 0, count = 1 + below(2); index < count; ++index) {
      const part field = declare(concat('f', index), depth - 1);
      fields += field.declaration;
      for (const leaf& inner : field.leaves) {
        whole.leaves.push_back({concat('.', inner.path), inner.type});
      }
    }
    whole.declaration = concat('S', ++struct_count_);
    structs_ += concat("struct ", whole.declaration, " {\n", fields, "};\n");
    return whole;
  }

  part declare(const std::string& name, int depth) {
    part made = make_type(depth);
    made.declaration += concat(' ', name);
    if (below(3) == 0) {
      made.declaration += "[2]";
      made.leaves = subscripted(made.leaves, 2);
    }
    made.declaration += ";\n";
    for (leaf& scalar : made.leaves) {
      scalar.path.insert(0, name);
    }
    return made;
  }

  std::mt19937 random_;
  bool is_for_wgsl_;
  std::string structs_;
  std::uint32_t struct_count_ = 0;
  std::uint32_t value_ = 100;
};

// Whether the block is valid, and lies within the buffer of a runnable shader.
bool is_runnable(const std::string& source) {
  const heddle::glsl::shader shader(source, EShLangCompute);
  if (!shader) {
    return false;
  }
  const glslang::TType& block = heddle::glsl::detail::globals_of(shader.unit()).front()->getType();
  int end = 0;
  for (const glslang::TTypeLoc& member : *block.getStruct()) {
    const glslang::TQualifier& own = member.type->getQualifier();
    int size = 0;
    int stride = 0;
    const int align = glslang::TIntermediate::getMemberAlignment(
        *member.type, size, stride, block.getQualifier().layoutPacking,
        own.layoutMatrix == glslang::ElmRowMajor);
    end = (own.hasOffset() ? own.layoutOffset : (end + align - 1) / align * align) + size;
    if (end > static_cast<int>(sizeof(words))) {
      return false;
    }
  }
  return complaint_about(shader.to_spirv()).empty();
}

#ifdef HEDDLE_METAL_TOOL

TEST_CASE("random blocks have the layout that they have in glslang's SPIR-V", "[metal][layout]") {
  std::vector<sample> inputs;
  for (std::uint32_t seed = 0; inputs.size() < battery::program_count(25); ++seed) {
    const bool is_for_wgsl = seed % 2 == 0;
    if (const std::string source = block_generator(seed, is_for_wgsl).shader();
        is_runnable(source)) {
      inputs.push_back({concat("block_", seed), source});
      if (is_for_wgsl) {
        valid_wgsl(inputs.back());
      }
    }
  }
  check_same_words(inputs);
}

#endif

}  // namespace layout_test
