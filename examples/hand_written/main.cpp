// The code of docs/guides/hand-written-adapters.md.
#include <iostream>
#include <string_view>

#include <heddle/analysis/validate.hpp>
#include <heddle/core/pipeline.hpp>
#include <heddle/transform/prune_unused.hpp>

#include "adapter.hpp"

namespace {

using hand_written::adapter;
using heddle::category;

struct count_nodes {
  int nodes = 0;
  void enter(heddle::any_node /*node*/) { ++nodes; }
};

struct list_numbers {
  void enter(heddle::is<category::literal> /*node*/, const heddle::cursor<adapter>& at) const {
    std::cout << at.function()->named->text << " has " << at.node()->number << '\n';
  }
};

struct fold_sums {
  static constexpr std::string_view name = "fold-sums";

  heddle::edit<adapter> rewrite(heddle::is<category::binary> /*node*/,
                                const heddle::edit_cursor<adapter>& at) const {
    const toy::node& left = *at.child(0);
    const toy::node& right = *at.child(1);
    if (left.kind != toy::kind::number || right.kind != toy::kind::number) {
      return at.keep();
    }
    const int sum = left.number + right.number;
    return at.replace(at.host().tree.add({.kind = toy::kind::number, .number = sum}));
  }
};

// A faulty pass, for checked mode to catch.
struct drop_lets {
  static constexpr std::string_view name = "drop-lets";

  heddle::edit<adapter> rewrite(heddle::is<category::declaration> /*node*/,
                                const heddle::edit_cursor<adapter>& at) const {
    return at.drop();
  }
};

}  // namespace

int main() {
  toy::tree tree;
  toy::build_sample(tree);
  adapter host{{{{tree}}}};

  count_nodes counter;
  heddle::walk(host, counter);
  std::cout << counter.nodes << " nodes\n";

  constexpr auto tidy = heddle::pipeline(heddle::validate{}, fold_sums{}, heddle::prune_unused{});
  if (const auto result = tidy(host); !result) {
    std::cerr << result.diagnostics();
    return 1;
  }
  heddle::walk(host, list_numbers{});

  constexpr auto faulty = heddle::pipeline(fold_sums{}, drop_lets{});
  std::cout << faulty(host, heddle::checked{heddle::validate{}}).diagnostics();
}
