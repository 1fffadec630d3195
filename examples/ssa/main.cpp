// Translates the IR's text form: ssa_translate FILE [wgsl|msl|ssa|run]
#include <algorithm>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <string>
#include <string_view>

#include <heddle/analysis/validate.hpp>
#include <heddle/ast/import.hpp>
#include <heddle/core/pipeline.hpp>
#include <heddle/msl/compiler.hpp>
#include <heddle/transform/prune_unused.hpp>
#include <heddle/transform/ptr_to_ref.hpp>
#include <heddle/wgsl/emitter.hpp>

#include "ssa/adapter.hpp"

namespace {

std::string to_msl(heddle::ast::module& tree, heddle::diagnostics& messages) {
  const heddle::msl::result metal = heddle::msl::translate(tree);
  messages.append(metal.diagnostics);
  return metal.text;
}

std::string words_after_running(const ssa::module& program) {
  std::string text;
  for (const std::uint32_t word : ssa::interpret(program).words) {
    text += std::to_string(word) + '\n';
  }
  return text;
}

std::string translate(std::string_view source, std::string_view target,
                      heddle::diagnostics& messages) {
  ssa::module program = ssa::parse(source);
  ssa::adapter host{program};
  constexpr auto raise =
      heddle::pipeline(heddle::validate{}, heddle::prune_unused{}, heddle::ptr_to_ref{});
  if (!raise.run(host, messages)) {
    return {};
  }
  if (target == "ssa" || target == "run") {
    return target == "ssa" ? ssa::print(program) : words_after_running(program);
  }
  heddle::ast::module tree;
  if (!heddle::ast::import(host, tree, messages, {.source = source})) {
    return {};
  }
  return target == "msl" ? to_msl(tree, messages) : heddle::wgsl::emit(tree, messages);
}

}  // namespace

int main(int count, char** arguments) {
  constexpr std::string_view targets[] = {"wgsl", "msl", "ssa", "run"};
  const std::string_view target = count == 3 ? arguments[2] : targets[0];
  if (count < 2 || count > 3 || std::ranges::count(targets, target) == 0) {
    std::cerr << "usage: ssa_translate FILE [wgsl|msl|ssa|run]\n";
    return 2;
  }
  std::ifstream file(arguments[1]);
  std::string source;
  std::getline(file, source, '\0');
  if (!file.eof()) {
    std::cerr << "ssa_translate: cannot read '" << arguments[1] << "' as text\n";
    return 2;
  }
  heddle::diagnostics messages;
  try {
    std::cout << translate(source, target, messages);
  } catch (const ssa::error& problem) {
    messages.error({problem.where.line, problem.where.column}, problem.what());
  }
  std::cerr << messages;
  return messages.has_errors() ? 1 : 0;
}
