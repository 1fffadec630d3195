// What the tests of this folder share.
#pragma once

#include <cstdint>
#include <fstream>
#include <iterator>
#include <string>
#include <string_view>

#include <heddle/ast/import.hpp>
#include <heddle/transform/ptr_to_ref.hpp>
#include <heddle/transform/ref_to_ptr.hpp>

#include "battery/ast_subject.hpp"
#include "battery/battery.hpp"
#include "ssa/adapter.hpp"
#include "support/catch.hpp"

namespace ssa_tests {

using battery::no_messages;

struct ir {
  explicit ir(std::string_view source) : program(ssa::parse(source)) {}

  ssa::module program;
  ssa::adapter host{program};
};

inline std::string example_source() {
  std::ifstream file("../../examples/ssa/histogram.ssa");
  REQUIRE(file);
  return {std::istreambuf_iterator<char>(file), {}};
}

// Runs passes in checked mode, and returns their messages.
template <class Host, class... Passes>
std::string run_checked(Host& host, Passes... passes) {
  const heddle::pipeline all(passes...);
  return battery::text_of(all(host, heddle::checked{heddle::validate{}}).diagnostics());
}

// The imported module is validated too.
template <class Host>
std::string import_into(heddle::ast::module& tree, Host& host) {
  heddle::diagnostics messages;
  if (heddle::ast::import(host, tree, messages)) {
    heddle::ast::adapter imported{tree};
    heddle::validate{}.run(imported, messages);
  }
  return battery::text_of(messages);
}

inline std::string wgsl_of(const heddle::ast::module& tree) {
  heddle::diagnostics messages;
  std::string text = heddle::wgsl::emit(tree, messages);
  REQUIRE(battery::text_of(messages) == no_messages);
  return text;
}

// In the form in which the reference AST's interpreter reports.
inline battery::behaviour behaviour_of(const ssa::module& program) {
  const ssa::run_result result = ssa::interpret(program);
  battery::behaviour seen{{result.words.begin(), result.words.end()}};
  for (const auto& [index, word] : result.writes) {
    seen.log.push_back(heddle::concat("word ", index, " = ", static_cast<std::int32_t>(word)));
  }
  return seen;
}

}  // namespace ssa_tests
