// Reads a shader, and checks the verdict and the place of the error.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

#include <heddle/wgsl/reader.hpp>

#include "support/catch.hpp"

namespace reader_tests {

using namespace heddle;

struct reading {
  explicit reading(std::string text, const wgsl::limits& bounds = {})
      : source(std::move(text)), is_valid(wgsl::read(source, tree, messages, bounds)) {}

  reading(const reading&) = delete;
  reading& operator=(const reading&) = delete;

  std::string report() const { return (std::ostringstream{} << messages).str(); }

  // The first with this name.
  const ast::symbol& symbol(std::string_view name) const {
    std::size_t index = 1;
    while (index <= tree.symbols.size() && tree[tree[ast::symbol_id(index)].name] != name) {
      ++index;
    }
    REQUIRE(index <= tree.symbols.size());
    return tree[ast::symbol_id(index)];
  }

  std::string source;
  ast::module tree;
  diagnostics messages;
  bool is_valid;
};

inline void accepts(std::initializer_list<std::string> sources) {
  for (const std::string& source : sources) {
    const reading result(source);
    CAPTURE(source, result.report());
    CHECK((result.is_valid && result.messages.empty()));
  }
}

struct refusal {
  std::string marked;  // A `$` stands before the place of the error.
  std::string_view words;
};

// Each shader has exactly one error, at its mark and with its words.
inline void refuses(std::initializer_list<refusal> cases) {
  for (const auto& [marked, words] : cases) {
    const std::size_t mark = marked.find('$');
    const reading result(marked.substr(0, mark) + marked.substr(mark + 1));
    CAPTURE(marked, result.report());
    CHECK((!result.is_valid && !result.tree.root && result.messages.error_count() == 1));
    if (!result.messages.empty()) {
      CHECK(contains(result.messages[0].message, words));
      CHECK(result.messages[0].location == result.tree.source.locate(mark));
    }
  }
}

inline std::string body(std::string_view statements) {
  return concat("fn f() { ", statements, " }");
}

inline std::string repeat(std::string_view text, std::size_t count) {
  std::string result;
  for (std::size_t index = 0; index < count; ++index) {
    result += text;
  }
  return result;
}

// `before`, the index and `after`, for each index below `count`.
inline std::string numbered(std::string_view before, std::size_t count, std::string_view after) {
  std::string result;
  for (std::size_t index = 0; index < count; ++index) {
    result += concat(before, index, after);
  }
  return result;
}

}  // namespace reader_tests
