#include "compiler_benchmark.hpp"

#include <cstdint>

#include <heddle/analysis/uniformity.hpp>
#include <heddle/ast/adapter.hpp>
#include <heddle/msl/compiler.hpp>
#include <heddle/wgsl/reader.hpp>

#include "meter.hpp"

namespace benchmarks {
namespace {

namespace ast = heddle::ast;
namespace msl = heddle::msl;

void fail_on_error(benchmark::State& state, const heddle::diagnostics& messages) {
  const auto first =
      std::ranges::find(messages, heddle::severity::error, &heddle::diagnostic::level);
  if (first != messages.end()) {
    state.SkipWithError(first->message.c_str());
  }
}

// What a browser does to create a shader module. Like a browser, it starts from nothing each time.
heddle::diagnostics checked(const std::string& source) {
  heddle::diagnostics messages;
  ast::module tree;
  if (heddle::wgsl::read(source, tree, messages)) {
    ast::adapter host(tree);
    heddle::uniformity{}.run(host, messages);
  }
  return messages;
}

void check(benchmark::State& state, const std::string& source) {
  time_and_count(state, [&] { return checked(source).size(); });
  fail_on_error(state, checked(source));
}

void to_msl(benchmark::State& state, const std::string& source) {
  time_and_count(state, [&] { return heddle::wgsl_to_msl(source).text.size(); });
  fail_on_error(state, heddle::wgsl_to_msl(source).diagnostics);
}

void to_msl_reused(benchmark::State& state, const std::string& source) {
  msl::compiler compiler;
  fail_on_error(state, compiler.compile(source).diagnostics);
  time_and_count(state, [&] { return compiler.compile(source).text.size(); });
}

void phases(benchmark::State& state, const std::string& source) {
  msl::compiler compiler;
  fail_on_error(state, compiler.compile(source).diagnostics);
  for ([[maybe_unused]] auto run : state) {
    pass_meter meter;
    const auto before = [&](std::string_view phase, ast::module& tree) {
      ast::tree_adapter host(tree);
      meter.before(phase, host);
    };
    const auto after = [&](std::string_view phase, ast::module& tree) {
      ast::tree_adapter host(tree);
      meter.after(phase, host);
    };
    benchmark::DoNotOptimize(compiler.compile(source, {}, {before, after}).text.size());
    meter.report(state);
  }
}

void in_threads(benchmark::State& state, const std::string& source) {
  msl::compiler compiler;
  for ([[maybe_unused]] auto run : state) {
    benchmark::DoNotOptimize(compiler.compile(source).text.size());
  }
  state.SetBytesProcessed(static_cast<std::int64_t>(state.iterations() * source.size()));
}

}  // namespace

void register_shader(int number, const std::string& source) {
  const auto add = [&](std::string_view name, auto* function) {
    return benchmark::RegisterBenchmark(heddle::concat(name, '/', number).c_str(), function,
                                        source);
  };
  add("check", check);
  add("msl", to_msl);
  add("msl_reused", to_msl_reused);
  add("phases", phases);
  add("threads", in_threads)->UseRealTime()->DenseThreadRange(1, 2);
}

}  // namespace benchmarks
