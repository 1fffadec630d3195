// The judges of a translation: Heddle's own reader of WGSL, and the stand-in for Metal.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include <heddle/ast/module.hpp>
#include <heddle/wgsl/reader.hpp>

#include "glslang/support.hpp"
#include "glslang/translate.hpp"

namespace glslang_tests {

using namespace heddle;

inline std::string translated(decltype(to_msl)* translate, const sample& input) {
  diagnostics messages;
  std::string text = translate(input.source, input.stage, messages);
  INFO(input.name << ":\n" << messages);
  REQUIRE_FALSE(messages.has_errors());
  return text;
}

inline std::string valid_wgsl(const sample& input) {
  std::string text = translated(to_wgsl, input);
  ast::module module;
  diagnostics messages;
  const bool is_valid = wgsl::read(text, module, messages);
  INFO(text << messages);
  REQUIRE(is_valid);
  return text;
}

#ifdef HEDDLE_METAL_TOOL

// Gives the shaders' MSL to the stand-in for Metal, and returns the name of a file of its output.
inline std::string ask_metal(const std::string& command, const std::vector<sample>& inputs) {
  const std::filesystem::path folder = HEDDLE_SCRATCH_FOLDER;
  std::filesystem::create_directories(folder);
  std::string line = concat(HEDDLE_METAL_TOOL " ", command);
  for (const sample& input : inputs) {
    const std::string path = (folder / (input.name + ".metal")).string();
    std::ofstream(path) << translated(to_msl, input);
    line += concat(" '", path, "'");
  }
  std::string output = (folder / "output").string();
  REQUIRE(std::system(concat(line, " > '", output, "'").c_str()) == 0);
  return output;
}

inline void check_same_words(const std::vector<sample>& inputs,
                             const std::string& threads = "1,1,1") {
  std::ifstream output(ask_metal("run --threads " + threads, inputs));
  for (const sample& input : inputs) {
    words from_metal{};
    for (std::uint32_t& word : from_metal) {
      output >> std::hex >> word;
    }
    INFO(input.name << ":\n" << input.source);
    CHECK(from_metal == words_from_glslang(input.source));
  }
}

#endif

}  // namespace glslang_tests
