// What the benchmarks record beside Google Benchmark's own figures.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <benchmark/benchmark.h>

#include <heddle/core/pass_timer.hpp>
#include <heddle/core/walk.hpp>

#include "allocations.hpp"

namespace benchmarks {

// Times `work`, and counts the allocations of one more run.
template <class Work>
void time_and_count(benchmark::State& state, Work work) {
  for ([[maybe_unused]] auto run : state) {
    benchmark::DoNotOptimize(work());
  }
  const std::size_t before = allocations_so_far();
  benchmark::DoNotOptimize(work());
  const std::size_t allocations = allocations_so_far() - before;
  state.counters["allocations"] = static_cast<double>(allocations);
}

template <heddle::tree_tier Host>
std::size_t node_count(Host& host) {
  std::size_t count = 0;
  heddle::for_each_node(host, host.root(), [&](heddle::node_of<Host> /*node*/) { ++count; });
  return count;
}

// Observes one run of a pipeline.
class pass_meter {
 public:
  template <heddle::tree_tier Host>
  void before(std::string_view name, Host& host) {
    passes_.push_back({node_count(host), 0});
    timer_.before(name, host);
    allocations_before_ = allocations_so_far();
  }

  template <heddle::tree_tier Host>
  void after(std::string_view name, Host& host) {
    passes_.back().allocations = allocations_so_far() - allocations_before_;
    timer_.after(name, host);
  }

  // Keeps the least value so far of the counters `POSITION NAME ns`, `... nodes` and
  // `... allocations`. No two passes may share a name.
  void report(benchmark::State& state) const {
    for (std::size_t index = 0; index < timer_.passes().size(); ++index) {
      const heddle::pass_time& pass = timer_.passes()[index];
      const auto keep_least = [&](std::string_view unit, auto count) {
        const auto value = static_cast<double>(count);
        const std::string key = heddle::concat(index, ' ', pass.name, ' ', unit);
        double& least = state.counters.try_emplace(key, value).first->second.value;
        least = std::min(least, value);
      };
      keep_least("ns", pass.time.count());
      keep_least("nodes", passes_[index].nodes);
      keep_least("allocations", passes_[index].allocations);
    }
  }

 private:
  struct counts {
    std::size_t nodes;  // Before the pass.
    std::size_t allocations;
  };

  heddle::pass_timer<> timer_;
  std::vector<counts> passes_;
  std::size_t allocations_before_ = 0;
};

}  // namespace benchmarks
