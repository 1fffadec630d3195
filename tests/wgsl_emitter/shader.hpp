// A valid shader that a test reads, edits and prints.
#pragma once

#include <algorithm>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

#include <heddle/ast/adapter.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/wgsl/emitter.hpp>
#include <heddle/wgsl/reader.hpp>

#include "support/catch.hpp"

namespace printing_tests {

using namespace heddle;

inline std::string text_of(const diagnostics& messages) {
  std::ostringstream text;
  text << messages;
  return text.str();
}

struct shader {
  explicit shader(std::string text) : source(std::move(text)) {
    wgsl::read(source, tree, messages);
    INFO(source.substr(0, 2000));
    REQUIRE(text_of(messages).empty());
  }

  // Every text that a test prints must also be valid, and print as itself.
  std::string print(const wgsl::emit_options& options = {}) {
    std::string text = wgsl::emit(tree, messages, options);
    REQUIRE(text_of(messages).empty());
    REQUIRE(wgsl::emit(shader(text).tree, messages, options) == text);
    return text;
  }

  ast::symbol_id symbol(std::string_view name) const {
    const auto found =
        std::find_if(tree.symbols.begin(), tree.symbols.end(),
                     [&](const ast::symbol& named) { return tree[named.name] == name; });
    REQUIRE(found != tree.symbols.end());
    return ast::symbol_id(static_cast<std::size_t>(found - tree.symbols.begin()) + 1);
  }

  ast::node_id& value_of(std::string_view name) {
    return tree.children(tree[symbol(name)].declaration)[0];
  }

  std::string source;
  ast::module tree;
  ast::adapter host{tree};
  diagnostics messages;
};

}  // namespace printing_tests
