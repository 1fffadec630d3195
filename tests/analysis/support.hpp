// Shaders for the tests of the analyses.
#pragma once

#include <cstdint>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <heddle/analysis/uniformity.hpp>
#include <heddle/ast/adapter.hpp>
#include <heddle/core/pipeline.hpp>
#include <heddle/transform/separate_expressions.hpp>
#include <heddle/transform/simplify_loop_conditions.hpp>
#include <heddle/wgsl/reader.hpp>

#include "support/catch.hpp"

namespace analysis {

inline std::string text_of(const heddle::diagnostics& messages) {
  std::ostringstream text;
  text << messages;
  return text.str();
}

struct wgsl_shader {
  explicit wgsl_shader(std::string text) : source(std::move(text)) {
    heddle::diagnostics messages;
    heddle::wgsl::read(source, tree, messages);
    INFO(source);
    REQUIRE(text_of(messages).empty());
  }

  // The outermost node of a category on a line.
  heddle::ast::node_id find(heddle::category kind, std::uint32_t line) {
    heddle::ast::node_id found;
    heddle::for_each_node(host, host.root(), [&](heddle::ast::node_id item) {
      found =
          !found && host.category(item) == kind && host.location(item).line == line ? item : found;
    });
    REQUIRE(found);
    return found;
  }

  heddle::ast::symbol_id function_on(std::uint32_t line) {
    return host.symbol_of(find(heddle::category::function, line));
  }

  std::string source;
  heddle::ast::module tree;
  heddle::ast::adapter host{tree};
};

// The verdict, which separating the expressions must not change.
template <class Host>
bool is_uniform(Host& host) {
  const bool verdict = static_cast<bool>(heddle::pipeline(heddle::uniformity{})(host));
  constexpr auto separated =
      heddle::pipeline(heddle::simplify_loop_conditions{}, heddle::separate_expressions{},
                       heddle::assume<heddle::original_uniformity>{}, heddle::uniformity{});
  CHECK(static_cast<bool>(separated(host)) == verdict);
  return verdict;
}

// A program's body, whether it is uniform, and the declarations that it needs.
struct verdict_case {
  bool accepted = false;
  std::string_view body{};
  std::string_view declarations{};
};

}  // namespace analysis
