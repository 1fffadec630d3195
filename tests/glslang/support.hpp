// The test shaders, and the judges that several test files call.
#pragma once

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include <spirv-tools/libspirv.hpp>

#include <heddle/adapters/glslang/shader.hpp>

#include "glslang/vulkan_runner.hpp"
#include "support/catch.hpp"

namespace glslang_tests {

struct sample {
  std::string name;
  std::string source;
  EShLanguage stage = EShLangCompute;
};

inline sample read_sample(const std::filesystem::path& path) {
  std::ifstream file(path);
  REQUIRE(file);
  return {path.filename().string(), std::string(std::istreambuf_iterator<char>(file), {}),
          heddle::glsl::stage_for(path.extension().string()).value()};
}

// `run` holds runnable compute shaders, and `draw` others that translate. `run_on_metal` and
// `metal` hold the same for those that translate only to MSL, and `other` the rest.
inline std::vector<sample> samples_in(const std::string& folder) {
  std::vector<sample> all;
  for (const auto& entry : std::filesystem::directory_iterator("shaders/" + folder)) {
    all.push_back(read_sample(entry.path()));
  }
  std::ranges::sort(all, {}, &sample::name);
  return all;
}

// Says what spirv-val has against the code, if anything.
inline std::string complaint_about(const std::vector<std::uint32_t>& code) {
  std::string complaint;
  spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_1);
  tools.SetMessageConsumer([&](auto, auto, auto, const char* text) { complaint += text; });
  spvtools::ValidatorOptions options;
  options.SetScalarBlockLayout(true);
  return tools.Validate(code.data(), code.size(), options) ? "" : "invalid: " + complaint;
}

// glslang's SPIR-V for the tree as it now is, which spirv-val must accept.
inline std::vector<std::uint32_t> valid_spirv(const heddle::glsl::shader& shader) {
  INFO(shader.diagnostics());
  REQUIRE(shader);
  std::vector<std::uint32_t> code = shader.to_spirv();
  const std::string complaint = complaint_about(code);
  INFO(complaint);
  REQUIRE(complaint.empty());
  return code;
}

// Debian 12's Mesa has no arrays of descriptors without a size.
inline std::string with_sized_buffer_array(std::string source) {
  const std::size_t block_end = source.find('}', source.find("binding = 1"));
  const std::size_t brackets = source.find("[]", block_end);
  if (brackets < source.find(';', block_end)) {
    source.insert(brackets + 1, std::to_string(buffer_parts));
  }
  return source;
}

// What a runnable shader gives when Heddle has no hand in it.
inline words words_from_glslang(const std::string& source) {
  const std::string sized = with_sized_buffer_array(source);
  return run_spirv(valid_spirv(heddle::glsl::shader(sized, EShLangCompute)));
}

}  // namespace glslang_tests
