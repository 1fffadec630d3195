// What the tests of the MSL compiler share. tests/metal compiles and runs its output.
#pragma once

#include <cstddef>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

#include <heddle/msl/compiler.hpp>

#include "support/catch.hpp"

namespace msl_test {

using heddle::concat;
namespace msl = heddle::msl;

inline std::string messages_of(const msl::result& output) {
  std::ostringstream stream;
  stream << output.diagnostics;
  return stream.str();
}

// The shader must translate, in checked mode.
inline msl::result translate(std::string_view source, msl::options settings = {}) {
  settings.checked = true;
  msl::result output = heddle::wgsl_to_msl(source, settings);
  INFO(source);
  INFO(messages_of(output));
  REQUIRE(output.diagnostics.empty());
  return output;
}

// The shader must not.
inline std::string refusal(std::string_view source, const msl::options& settings = {}) {
  const msl::result output = heddle::wgsl_to_msl(source, settings);
  CHECK_FALSE(output);
  CHECK(output.text.empty());
  CHECK(output.entry_points.empty());
  return messages_of(output);
}

// Text in which every run of white space is one space.
class text {
 public:
  explicit text(const std::string& whole) {
    std::istringstream words(whole);
    for (std::string word; words >> word;) {
      flat_ += word + ' ';
    }
  }

  std::size_t count(std::string_view part) const {
    std::size_t found = 0;
    for (std::size_t at = flat_.find(part); at != std::string::npos;
         at = flat_.find(part, at + 1)) {
      ++found;
    }
    return found;
  }

  void has(std::string_view part) const {
    INFO(flat_);
    CAPTURE(part);
    CHECK(count(part) != 0);
  }

  void lacks(std::string_view part) const {
    INFO(flat_);
    CAPTURE(part);
    CHECK(count(part) == 0);
  }

 private:
  std::string flat_;
};

inline text metal(std::string_view source, msl::options settings = {}) {
  return text(translate(source, std::move(settings)).text);
}

// A function with operands of several types.
inline text metal_for(std::string_view statements, msl::options settings = {}) {
  return metal(concat("enable f16; fn f(i: i32, j: i32, u: u32, x: f32, h: f16, b: bool, v: vec3f, "
                      "w: vec3i) {",
                      statements, "}"),
               std::move(settings));
}

}  // namespace msl_test
