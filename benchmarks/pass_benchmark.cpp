// Each pass on the reference AST, the class tree and the SSA IR. The passes of a host run in one
// pipeline, each on what the one before it left.
#include <cstdint>

#include <heddle/analysis/uniformity.hpp>
#include <heddle/analysis/validate.hpp>
#include <heddle/ast/adapter.hpp>
#include <heddle/core/pipeline.hpp>
#include <heddle/transform/preserve_lifetimes.hpp>
#include <heddle/transform/prune_unused.hpp>
#include <heddle/transform/ptr_to_ref.hpp>
#include <heddle/transform/ref_to_ptr.hpp>
#include <heddle/transform/rename.hpp>
#include <heddle/transform/separate_expressions.hpp>
#include <heddle/transform/simplify_loop_conditions.hpp>
#include <heddle/transform/thread_context.hpp>
#include <heddle/wgsl/reader.hpp>

#include "class_tree/adapter.hpp"
#include "generator.hpp"
#include "meter.hpp"
#include "ssa/adapter.hpp"

namespace benchmarks {
namespace {

constexpr std::string_view class_tree_function = R"(
int step#(int start, inout int total) {
  int local = start;
  thread int* held = &local;
  for (int i = 0; i < words[1] && steps++ < 900; ++i) {
    if (words[i] > total) continue;
    *held += words[i] * (total > # ? total++ : start - i) + (steps = steps + 1, 2);
  }
  do { total -= local; } while (total > words[2]);
  return local + words[start];
})";

constexpr std::string_view ssa_function = R"(
fn %step#(%total: ptr<function, i32>) {
  %counter: ptr<function, i32> = var 0i
  loop {
    %i = load %counter
    %input = access %words, %i
    %word = load %input
    %old = load %total
    %new = add %old, %word
    store %total, %new
  } continuing {
    %next = add %i, 1i
    store %counter, %next
    %done = ge %next, #i
    break_if %done
  }
})";

// Copies of `text`, each with its number in place of `#`.
std::string repeated(std::string_view text, std::int64_t copies) {
  std::string all;
  for (std::int64_t number = 0; number < copies; ++number) {
    for (const char letter : text) {
      all += letter == '#' ? std::to_string(number) : std::string(1, letter);
    }
  }
  return all;
}

constexpr auto tree_passes = heddle::pipeline(
    heddle::validate{}, heddle::uniformity{}, heddle::prune_unused{},
    heddle::thread_context{heddle::threading::invocation_variables}, heddle::preserve_lifetimes{},
    heddle::simplify_loop_conditions{heddle::where_order_matters},
    heddle::separate_expressions{heddle::where_order_matters});

void run_metered(benchmark::State& state, const auto& passes, auto host) {
  pass_meter meter;
  if (const heddle::outcome result = passes(host, meter); !result) {
    state.SkipWithError(result.diagnostics()[0].message.c_str());
  }
  meter.report(state);
}

void reference_ast_passes(benchmark::State& state) {
  constexpr std::size_t bytes_each_function = 700;
  const std::string source =
      generated_shader(static_cast<std::size_t>(state.range(0)) * bytes_each_function);
  for ([[maybe_unused]] auto run : state) {
    heddle::ast::module tree;
    heddle::diagnostics messages;
    heddle::wgsl::read(source, tree, messages);
    run_metered(state,
                tree_passes.then(heddle::ref_to_ptr{}, heddle::ptr_to_ref{}, heddle::rename{}),
                heddle::ast::adapter(tree));
  }
}

void class_tree_passes(benchmark::State& state) {
  const std::string source = heddle::concat(
      "buffer Results { int[64] words; };\nint steps = 0;",
      repeated(class_tree_function, state.range(0)), "\ncompute void main() { int total = 0;\n",
      repeated("words[0] += step#(1, total);\n", state.range(0)), "barrier(); }");
  for ([[maybe_unused]] auto run : state) {
    const auto program = class_tree::parse(source);
    run_metered(state, tree_passes.then(heddle::rename{}), class_tree::adapter(*program));
  }
}

void ssa_passes(benchmark::State& state) {
  const std::string source =
      heddle::concat("@binding 0 %words: ptr<storage, array<i32, 64>> = var",
                     repeated(ssa_function, state.range(0)),
                     "\n@compute fn %main() {\n%total: ptr<function, i32> = var 0i\n",
                     repeated("call %step#, %total\n", state.range(0)), "}\n");
  constexpr auto passes = heddle::pipeline(heddle::validate{}, heddle::prune_unused{},
                                           heddle::ptr_to_ref{}, heddle::ref_to_ptr{});
  for ([[maybe_unused]] auto run : state) {
    ssa::module program = ssa::parse(source);
    run_metered(state, passes, ssa::adapter(program));
  }
}

void sizes(benchmark::internal::Benchmark* entry) {
  entry->ArgName("functions")->Arg(4)->Arg(40)->Arg(400);
}

BENCHMARK(reference_ast_passes)->Apply(sizes);
BENCHMARK(class_tree_passes)->Apply(sizes);
BENCHMARK(ssa_passes)->Apply(sizes);

}  // namespace
}  // namespace benchmarks
