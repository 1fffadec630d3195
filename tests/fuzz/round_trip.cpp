#include "round_trip.hpp"

#include <sstream>

#include <heddle/analysis/validate.hpp>
#include <heddle/ast/adapter.hpp>
#include <heddle/core/pipeline.hpp>
#include <heddle/msl/compiler.hpp>
#include <heddle/transform/ptr_to_ref.hpp>
#include <heddle/transform/ref_to_ptr.hpp>
#include <heddle/transform/separate_expressions.hpp>
#include <heddle/transform/simplify_loop_conditions.hpp>
#include <heddle/wgsl/emitter.hpp>
#include <heddle/wgsl/reader.hpp>

namespace fuzz {
namespace {

using namespace heddle;

// Passes add levels, and an alias is written out in full, so emitted text can nest deeper.
constexpr wgsl::limits roomy{.statement_depth = 1024, .expression_depth = 1024};

std::string describe(std::string_view fault, const diagnostics& messages,
                     std::string_view text = {}) {
  std::ostringstream out;
  out << fault << '\n' << messages << text;
  return out.str();
}

std::string check_refusal(const diagnostics& messages) {
  for (const diagnostic& each : messages) {
    if (each.location.line == 0) {
      return describe("a message has no location", messages);
    }
  }
  return messages.has_errors() ? "" : "the text was refused without an error";
}

// The emitted text is valid, and is emitted again unchanged.
std::string check_emitted(const ast::module& tree, const wgsl::emit_options& options) {
  diagnostics messages;
  const std::string text = wgsl::emit(tree, messages, options);
  ast::module again;
  if (messages.has_errors() || !wgsl::read(text, again, messages, roomy)) {
    return describe("the emitted WGSL is not valid", messages, text);
  }
  const std::string second = options.minify ? text : wgsl::emit(again, messages, options);
  return second == text ? "" : concat("emitting again changes\n", text, "into\n", second);
}

template <class Pipeline>
std::string check_passes(std::string_view source, const Pipeline& passes) {
  ast::module tree;
  diagnostics messages;
  wgsl::read(source, tree, messages);
  ast::adapter host{tree};
  if (const outcome result = passes(host, checked{validate{}}); !result) {
    return describe("a pass failed", result.diagnostics());
  }
  return check_emitted(tree, {});
}

// Metal cannot take every shader, but checking the passes must make no difference.
std::string check_msl(std::string_view source) {
  const msl::result checked = wgsl_to_msl(source, {.checked = true});
  if (checked) {
    return {};
  }
  const msl::result plain = wgsl_to_msl(source);
  if (plain || plain.diagnostics.size() != checked.diagnostics.size()) {
    return describe("a lowering broke the tree", checked.diagnostics);
  }
  return check_refusal(checked.diagnostics);
}

}  // namespace

std::string find_fault(std::string_view source) {
  ast::module tree;
  diagnostics messages;
  if (!wgsl::read(source, tree, messages)) {
    return check_refusal(messages);
  }
  return concat(check_emitted(tree, {}), check_emitted(tree, {.minify = true}),
                check_passes(source, pipeline(validate{}, simplify_loop_conditions{},
                                              separate_expressions{})),
                check_passes(source, pipeline(ref_to_ptr{}, ptr_to_ref{})), check_msl(source));
}

}  // namespace fuzz
