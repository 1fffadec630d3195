// The code of the guide to adapting a tree.
#include <iostream>

#include <heddle/analysis/uniformity.hpp>
#include <heddle/analysis/validate.hpp>
#include <heddle/ast/import.hpp>
#include <heddle/core/pipeline.hpp>
#include <heddle/host/check_adapter.hpp>
#include <heddle/msl/compiler.hpp>
#include <heddle/transform/clamp_indices.hpp>

#include "adapter.hpp"

namespace {

// `1 + 2` becomes `3`.
struct fold_sums {
  static heddle::edit<toy::adapter> rewrite(const toy::Binary& sum,
                                            const heddle::edit_cursor<toy::adapter>& at) {
    const auto* left = std::get_if<toy::Number>(&sum.left->kind);
    const auto* right = std::get_if<toy::Number>(&sum.right->kind);
    if (sum.op != toy::Op::Add || left == nullptr || right == nullptr) {
      return at.keep();
    }
    return at.replace(heddle::builder(at.host()).literal(left->value + right->value));
  }
};

void compile(toy::Program program) {
  constexpr auto passes = heddle::pipeline(heddle::validate{}, heddle::uniformity{}, fold_sums{},
                                           heddle::clamp_indices{});
  toy::adapter host(program);
  heddle::diagnostics messages;
  heddle::ast::module module;
  if (passes.run(host, messages) && heddle::ast::import(host, module, messages)) {
    const heddle::msl::result metal = heddle::msl::translate(module);
    std::cout << metal.diagnostics << metal.text;
  }
  std::cout << messages;
}

bool is_lawful(toy::Program program) {
  toy::adapter host(program);
  const heddle::outcome result = heddle::check_adapter(host);
  std::cout << result.diagnostics();
  return static_cast<bool>(result);
}

}  // namespace

int main() {
  if (!is_lawful(toy::sample(true))) {
    return 1;
  }
  compile(toy::sample(true));
  compile(toy::sample(false));
}
