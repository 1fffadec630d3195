// One run of glslang's parser and linker, with its messages and locations in Heddle's terms.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include <glslang/MachineIndependent/localintermediate.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>

#include <heddle/adapters/glslang/detail/globals.hpp>
#include <heddle/adapters/glslang/detail/shadertoy.hpp>
#include <heddle/adapters/glslang/detail/source_files.hpp>
#include <heddle/core/diagnostics.hpp>

namespace heddle::glsl::detail {

enum class dialect : std::uint8_t { vulkan, opengl, shadertoy };

inline std::string preamble_for(std::span<const std::string> definitions) {
  std::string text = "#extension GL_GOOGLE_include_directive : enable\n";
  for (std::string definition : definitions) {
    const std::size_t equals = definition.find('=');
    if (equals != std::string::npos) {
      definition[equals] = ' ';
    }
    std::ranges::replace_if(definition, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    text += concat("#define ", definition, equals == std::string::npos ? " 1\n" : " \n");
  }
  return text;
}

class parse {
 public:
  parse(source_files& files, EShLanguage stage, std::string preamble, dialect rules)
      : files_(files), shader_(stage), stage_(stage) {
    // glslang builds its tables of built-ins once, and they last until the process ends.
    [[maybe_unused]] static const bool started = glslang::InitializeProcess();
    const char* const text = files.main_text().data();
    const auto length = static_cast<int>(files.main_text().size());
    shader_.setStringsWithLengths(&text, &length, 1);
    preamble += rules == dialect::shadertoy ? shadertoy_preamble : "";
    shader_.setPreamble(preamble.c_str());
    files.restart();
    if (compile(rules)) {
      join_locations();
      target_vulkan();
    }
  }

  const heddle::diagnostics& diagnostics() const { return diagnostics_; }
  glslang::TIntermediate& unit() const { return *program_.getIntermediate(stage_); }
  void make_pool_current() const { glslang::SetThreadPoolAllocator(pool_); }

  // From GLSL 4.20 on, a shader for the desktop is taken to be for Vulkan.
  bool may_be_opengl() const {
    const glslang::TIntermediate& parsed = *shader_.getIntermediate();
    return parsed.getProfile() == EEsProfile || parsed.getVersion() < 420;
  }

  bool got_further_than(const parse& other) const {
    return !diagnostics_.has_errors() || !was_refused_by_parser_ ||
           diagnostics_[0].location.line > other.diagnostics_[0].location.line;
  }

 private:
  bool compile(dialect rules) {
    unsigned flags = EShMsgKeepUncalled;
    if (rules == dialect::vulkan) {
      flags |= EShMsgSpvRules | EShMsgVulkanRules;
      shader_.setEnvInput(glslang::EShSourceGlsl, stage_, glslang::EShClientVulkan, 100);
      shader_.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
      shader_.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_3);
    }
    const auto messages = static_cast<EShMessages>(flags);
    const bool is_toy = rules == dialect::shadertoy;
    was_refused_by_parser_ =
        !shader_.parse(GetDefaultResources(), is_toy ? 300 : 450, is_toy ? EEsProfile : ENoProfile,
                       is_toy, false, messages, files_);
    if (was_refused_by_parser_) {
      report(shader_.getInfoLog());
    } else {
      program_.addShader(&shader_);
      if (!program_.link(messages)) {
        report(program_.getInfoLog());
      }
    }
    pool_ = &glslang::GetThreadPoolAllocator();
    return !diagnostics_.has_errors();
  }

  // Whatever rules it was parsed by, the tree is written as SPIR-V for Vulkan.
  void target_vulkan() const {
    glslang::SpvVersion version = unit().getSpv();
    if (version.vulkan == 0) {
      version.spv = glslang::EShTargetSpv_1_3;
      version.vulkan = glslang::EShTargetVulkan_1_1;
      unit().setSpv(version);
      unit().setUseStorageBuffer();
    }
    if (stage_ == EShLangFragment) {
      unit().setOriginUpperLeft();
    }
  }

  glslang::TSourceLoc joined(glslang::TSourceLoc where) {
    // A node may have several parents, so one that is done is marked with a string of no source.
    constexpr int done = -1000;
    if (where.string < 0 && where.string != done) {
      where.line = 0;  // In the preamble.
    } else if (where.line > 0 && where.string != done) {
      where.line = static_cast<int>(
          files_.joined_line(where.getFilenameStr(), static_cast<std::uint32_t>(where.line)));
      where.name = nullptr;
      where.string = done;
    }
    return where;
  }

  void join_locations() {
    tree_adapter host(unit());
    for_each_node(host, host.root(),
                  [&](TIntermNode* item) { item->setLoc(joined(item->getLoc())); });
  }

  // glslang writes `ERROR: FILE:LINE: message`, or no position, and ends with a count.
  void report(std::string_view log) {
    constexpr std::string_view label = "ERROR: ";
    for (std::size_t at = log.find(label); at != log.npos; at = log.find(label, at + 1)) {
      std::string_view line = log.substr(at + label.size());
      line = line.substr(0, line.find('\n'));
      const source_location where = take_position(line);
      // After an error glslang ends the current file early, and may then trip over the next line.
      const bool is_echo = diagnostics_.has_errors() && line.starts_with("'#' : preprocessor");
      if (!is_echo && line.find("compilation errors") == line.npos &&
          line.find("compilation terminated") == line.npos) {
        diagnostics_.error(where, std::string(line.substr(0, line.find_last_not_of(' ') + 1)));
      }
    }
    if (!diagnostics_.has_errors()) {
      diagnostics_.error({}, concat("glslang refused the shader: ", log));
    }
  }

  source_location take_position(std::string_view& line) {
    const std::string_view position = line.substr(0, line.find(": "));
    const std::size_t colon = position.rfind(':');
    std::uint32_t number = 0;
    std::from_chars(position.data() + (colon + 1), position.data() + position.size(), number);
    if (colon == position.npos || number == 0 || position.size() == line.size()) {
      return {};
    }
    line.remove_prefix(position.size() + 2);
    // The definitions are in a string with a negative number.
    if (position.starts_with('-')) {
      return {};
    }
    return {files_.joined_line(position.substr(0, colon), number), 1};
  }

  source_files& files_;
  // The program points into the shader, so it must go first.
  glslang::TShader shader_;
  glslang::TProgram program_;
  EShLanguage stage_;
  glslang::TPoolAllocator* pool_ = nullptr;
  bool was_refused_by_parser_ = false;
  heddle::diagnostics diagnostics_;
};

}  // namespace heddle::glsl::detail
