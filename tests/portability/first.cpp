// Runs the whole compiler. See the script beside this file.
#include <string>

#include <heddle/ast/adapter.hpp>
#include <heddle/core/pipeline.hpp>
#include <heddle/transform/separate_expressions.hpp>
#include <heddle/transform/simplify_loop_conditions.hpp>
#include <heddle/wgsl/emitter.hpp>
#include <heddle/wgsl/reader.hpp>

bool translates(const std::string& source);

int main() {
  constexpr std::string_view source = R"(
    @group(0) @binding(0) var<storage, read_write> words: array<f32>;
    @compute @workgroup_size(1) fn main() {
      for (var i = 0; i < 4; i++) { words[i] = sqrt(words[i] + 0.1); }
    })";
  constexpr auto lower =
      heddle::pipeline(heddle::simplify_loop_conditions{}, heddle::separate_expressions{});
  heddle::ast::module tree;
  heddle::ast::adapter host{tree};
  heddle::diagnostics messages;
  const bool passed = heddle::wgsl::read(source, tree, messages) && lower(host) &&
                      translates(heddle::wgsl::emit(tree, messages));
  return passed ? 0 : 1;
}
