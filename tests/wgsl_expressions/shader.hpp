// Small shaders around one expression or statement.
#pragma once

#include <initializer_list>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

#include <heddle/ast/type_name.hpp>
#include <heddle/wgsl/reader.hpp>

#include "support/catch.hpp"

namespace expression_tests {

inline constexpr std::string_view prelude = R"(enable f16, subgroups;
struct Pair { first: i32, second: vec2f }
struct Tail { head: vec4f, rest: array<vec2u> }
override size: u32 = 4;
var<private> b: bool;
var<private> i: i32;
var<private> u: u32;
var<private> f: f32;
var<private> h: f16;
var<private> v: vec3f;
var<private> m: mat2x3f;
var<private> list: array<i32, 3>;
var<workgroup> counter: atomic<u32>;
var<workgroup> bytes: buffer<64>;
@group(0) @binding(0) var<storage> tail: Tail;
@group(0) @binding(1) var linear: sampler;
@group(0) @binding(2) var compare: sampler_comparison;
@group(0) @binding(3) var image: texture_2d<f32>;
@group(0) @binding(4) var layers: texture_2d_array<u32>;
@group(0) @binding(5) var sky: texture_cube<f32>;
@group(0) @binding(6) var shadows: texture_depth_2d_array;
@group(0) @binding(7) var canvas: texture_storage_3d<r32sint, write>;
@group(0) @binding(8) var video: texture_external;
fn nothing() {}
)";

class shader {
 public:
  explicit shader(std::string source) : source_(std::move(source)) {
    heddle::wgsl::read(source_, tree, messages);
  }

  shader(const shader&) = delete;
  shader& operator=(const shader&) = delete;

  std::string report() const {
    std::ostringstream text;
    text << messages;
    return text.str();
  }

  const heddle::ast::symbol& operator[](std::string_view name) const {
    for (const heddle::ast::symbol& named : tree.symbols) {
      if (tree[named.name] == name) {
        return named;
      }
    }
    return tree[heddle::ast::symbol_id{}];
  }

  std::string type_of(std::string_view name) const {
    return heddle::ast::type_name(tree, (*this)[name].type);
  }

  heddle::ast::module tree;
  heddle::diagnostics messages;

 private:
  std::string source_;
};

inline std::string in_function(std::string_view statements) {
  return heddle::concat(prelude, "fn test() {\n", statements, "\n}\n");
}

struct example {
  std::string_view code;
  std::string_view expected;
};

inline void check_true(std::initializer_list<std::string_view> conditions) {
  for (const std::string_view condition : conditions) {
    CAPTURE(condition);
    const shader result(in_function(heddle::concat("const result = all(", condition, ");")));
    CHECK(result.report().empty());
    CHECK(result.tree[result["result"].value].boolean());
  }
}

// Each expression has the expected type in a `let`.
inline void check_types(std::initializer_list<example> examples) {
  for (const auto& [code, expected] : examples) {
    CAPTURE(code);
    const shader result(in_function(heddle::concat("let result = ", code, ";")));
    INFO(result.report());
    CHECK(result.messages.empty());
    CHECK(result.type_of("result") == expected);
  }
}

inline void check_accepted(std::initializer_list<std::string_view> statements) {
  for (const std::string_view code : statements) {
    CAPTURE(code);
    const shader result(in_function(code));
    INFO(result.report());
    CHECK(result.messages.empty());
  }
}

// Each statement gets an error that has the expected words.
inline void check_refused(std::initializer_list<example> examples) {
  for (const auto& [code, expected] : examples) {
    const shader result(in_function(code));
    const std::string report = result.report();
    CAPTURE(code, expected, report);
    CHECK(result.messages.has_errors());
    CHECK(contains(report, expected));
  }
}

}  // namespace expression_tests
