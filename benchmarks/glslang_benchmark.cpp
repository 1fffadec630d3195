// Heddle on glslang's tree, beside glslang's own TIntermTraverser doing the same work.
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include <benchmark/benchmark.h>

#include <heddle/adapters/glslang.hpp>
#include <heddle/adapters/glslang/shader.hpp>
#include <heddle/analysis/uniformity.hpp>
#include <heddle/analysis/validate.hpp>
#include <heddle/core/fuse.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/transform/prune_unused.hpp>
#include <heddle/transform/rename.hpp>
#include <heddle/transform/separate_expressions.hpp>
#include <heddle/transform/simplify_loop_conditions.hpp>
#include <heddle/transform/thread_context.hpp>

#include "glsl_generator.hpp"

namespace {

using namespace glslang;
namespace glsl = heddle::glsl;

struct input {
  explicit input(const benchmark::State& state)
      : shader(benchmarks::generated_glsl(state.range(0)), EShLangFragment) {
    glsl::tree_adapter host(shader.unit());
    heddle::for_each_node(host, host.root(), [&](TIntermNode* /*node*/) { ++nodes; });
  }

  // Both sides are charged for the same number of nodes.
  void report(benchmark::State& state) const {
    state.SetItemsProcessed(static_cast<std::int64_t>(state.iterations()) * nodes);
  }

  glsl::shader shader;
  std::int64_t nodes = 0;
};

// An analysis counts the nodes of one class that pass a test.
bool reads_global(const TIntermSymbol& node) {
  return node.getQualifier().storage == EvqGlobal;
}
bool is_literal(const TIntermConstantUnion& node) {
  return node.isLiteral();
}
bool assigns(const TIntermBinary& node) {
  return node.getOp() >= EOpAssign;
}
bool indexes(const TIntermBinary& node) {
  return node.getOp() == EOpIndexIndirect;
}
bool calls(const TIntermAggregate& node) {
  return node.getOp() == EOpFunctionCall;
}
bool samples(const TIntermAggregate& node) {
  return node.isSampling();
}
bool increments(const TIntermUnary& node) {
  return node.getOp() == EOpPostIncrement;
}
bool has_else(const TIntermSelection& node) {
  return node.getFalseBlock() != nullptr;
}

template <auto Test>
struct policy;

template <class Class, bool (*Test)(const Class&)>
struct policy<Test> {
  std::size_t count = 0;

  void enter(const Class& node) { count += Test(node) ? 1 : 0; }
};

// Overrides only the one function that it needs, as a hand-written traverser does.
template <auto Test>
struct traverser;

template <bool (*Test)(const TIntermSymbol&)>
struct traverser<Test> : TIntermTraverser, policy<Test> {
  void visitSymbol(TIntermSymbol* node) override { this->enter(*node); }
};

template <bool (*Test)(const TIntermConstantUnion&)>
struct traverser<Test> : TIntermTraverser, policy<Test> {
  void visitConstantUnion(TIntermConstantUnion* node) override { this->enter(*node); }
};

template <auto Test>
struct inner_traverser : TIntermTraverser, policy<Test> {
  bool descend_after(const auto* node) {
    this->enter(*node);
    return true;
  }
};

template <bool (*Test)(const TIntermBinary&)>
struct traverser<Test> : inner_traverser<Test> {
  bool visitBinary(TVisit, TIntermBinary* node) override { return this->descend_after(node); }
};

template <bool (*Test)(const TIntermAggregate&)>
struct traverser<Test> : inner_traverser<Test> {
  bool visitAggregate(TVisit, TIntermAggregate* node) override { return this->descend_after(node); }
};

template <bool (*Test)(const TIntermUnary&)>
struct traverser<Test> : inner_traverser<Test> {
  bool visitUnary(TVisit, TIntermUnary* node) override { return this->descend_after(node); }
};

template <bool (*Test)(const TIntermSelection&)>
struct traverser<Test> : inner_traverser<Test> {
  bool visitSelection(TVisit, TIntermSelection* node) override { return this->descend_after(node); }
};

template <auto Test>
std::size_t traverse(TIntermNode* root) {
  traverser<Test> visitor;
  root->traverse(&visitor);
  return visitor.count;
}

template <auto... Tests>
struct analyses {
  [[gnu::noinline]] static std::size_t by_traversers(TIntermNode* root) {
    // A traverser's path comes from the pool, which frees nothing until it is popped.
    GetThreadPoolAllocator().push();
    const std::size_t total = (traverse<Tests>(root) + ...);
    GetThreadPoolAllocator().pop();
    return total;
  }

  [[gnu::noinline]] static std::size_t by_heddle(glsl::tree_adapter& host) {
    return [&](policy<Tests>... policies) {
      heddle::walk(host, heddle::fuse(policies...));
      return (policies.count + ...);
    }(policy<Tests>{}...);
  }
};

using one = analyses<assigns>;
using eight =
    analyses<reads_global, is_literal, assigns, indexes, calls, samples, increments, has_else>;

template <class Analyses>
void glslang_traverser(benchmark::State& state) {
  const input tree(state);
  const glsl::pool_scope scope(tree.shader.unit());
  for ([[maybe_unused]] auto pass : state) {
    benchmark::DoNotOptimize(Analyses::by_traversers(tree.shader.unit().getTreeRoot()));
  }
  tree.report(state);
}

template <class Analyses>
void glslang_walk(benchmark::State& state) {
  const input tree(state);
  glsl::tree_adapter host(tree.shader.unit());
  for ([[maybe_unused]] auto pass : state) {
    benchmark::DoNotOptimize(Analyses::by_heddle(host));
  }
  tree.report(state);
}

template <class Pass>
[[gnu::noinline]] void run_measured(const Pass& pass, glsl::adapter& host) {
  heddle::diagnostics messages;
  pass.run(host, messages);
  benchmark::DoNotOptimize(messages.size());
}

// A pass changes its input, so each run parses a new tree, off the clock.
template <class Pass>
void glslang_pass(benchmark::State& state, Pass pass) {
  std::unique_ptr<input> tree;
  for ([[maybe_unused]] auto run : state) {
    state.PauseTiming();
    tree = std::make_unique<input>(state);
    glsl::adapter host(tree->shader.unit());
    if constexpr (std::is_same_v<Pass, heddle::separate_expressions>) {
      heddle::diagnostics messages;
      heddle::simplify_loop_conditions{pass.policy}.run(host, messages);
    }
    state.ResumeTiming();
    run_measured(pass, host);
  }
  tree->report(state);
}

void sizes(benchmark::internal::Benchmark* entry) {
  entry->ArgName("functions")->Arg(4)->Arg(40)->Arg(400);
}

// Parsing costs far more than a pass, so the number of runs is fixed.
void pass_sizes(benchmark::internal::Benchmark* entry) {
  entry->Apply(sizes)->Iterations(10);
}

BENCHMARK_TEMPLATE(glslang_traverser, one)->Apply(sizes);
BENCHMARK_TEMPLATE(glslang_walk, one)->Apply(sizes);
BENCHMARK_TEMPLATE(glslang_traverser, eight)->Apply(sizes);
BENCHMARK_TEMPLATE(glslang_walk, eight)->Apply(sizes);

BENCHMARK_CAPTURE(glslang_pass, validate, heddle::validate{})->Apply(pass_sizes);
BENCHMARK_CAPTURE(glslang_pass, uniformity, heddle::uniformity{})->Apply(pass_sizes);
BENCHMARK_CAPTURE(glslang_pass, simplify_loop_conditions, heddle::simplify_loop_conditions{})
    ->Apply(pass_sizes);
BENCHMARK_CAPTURE(glslang_pass, separate_everything, heddle::separate_expressions{})
    ->Apply(pass_sizes);
BENCHMARK_CAPTURE(glslang_pass, separate_where_order_matters,
                  heddle::separate_expressions{heddle::where_order_matters})
    ->Apply(pass_sizes);
BENCHMARK_CAPTURE(glslang_pass, thread_context, heddle::thread_context{})->Apply(pass_sizes);
BENCHMARK_CAPTURE(glslang_pass, rename, heddle::rename{.shorten = true})->Apply(pass_sizes);
BENCHMARK_CAPTURE(glslang_pass, prune_unused, heddle::prune_unused{})->Apply(pass_sizes);

}  // namespace
