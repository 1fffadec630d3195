// glslang's tree as a subject of the battery. Mesa runs it.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <heddle/adapters/glslang.hpp>

#include "battery/behaviour.hpp"
#include "battery/random_program.hpp"
#include "glslang/support.hpp"

namespace glslang_tests {

class subject {
 public:
  static constexpr battery::dialect language = battery::dialect::glsl;

  explicit subject(const std::string& source, EShLanguage stage = EShLangCompute)
      : shader_(source, stage) {}

  heddle::glsl::adapter& host() { return host_; }
  std::vector<std::uint32_t> spirv() const { return valid_spirv(shader_); }

  battery::behaviour run(battery::operand_order /*order*/ = {}) const {
    const words result = run_spirv(spirv());
    return {{result.begin(), result.end()}};
  }

 private:
  glslang::TIntermediate& parsed() const {
    INFO(shader_.diagnostics());
    REQUIRE(shader_);
    return shader_.unit();
  }

  heddle::glsl::shader shader_;
  heddle::glsl::adapter host_{parsed()};
};

}  // namespace glslang_tests
