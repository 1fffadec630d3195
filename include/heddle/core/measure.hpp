// Times your own work on your own tree, beside the floor: a walk that only counts the nodes.
//
//   const heddle::cost found = heddle::measure(host, [&] {
//     count_calls policy;
//     heddle::walk(host, policy);
//     return policy.calls;
//   });
//
// The floor is what the adapter costs, and the rest is the work's own. The two take turns, and each
// keeps its best round, so a busy machine disturbs the ratio little.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <concepts>
#include <cstddef>
#include <limits>

#include <heddle/core/config.hpp>
#include <heddle/core/pass_timer.hpp>
#include <heddle/core/walk.hpp>

namespace heddle {

struct measure_options {
  std::size_t rounds = 25;
  // A round repeats its work until it has covered this many nodes, which hides the clock's cost.
  std::size_t nodes_each_round = 100'000;
};

struct cost {
  std::size_t nodes = 0;
  // Nanoseconds for each node.
  double floor = std::numeric_limits<double>::infinity();
  double work = std::numeric_limits<double>::infinity();

  constexpr double times_floor() const { return work / floor; }
};

// Work returns a number that depends on all that it did, so that the optimiser cannot drop it.
template <class Work>
concept measurable = requires(Work& work) {
  { work() } -> std::convertible_to<std::size_t>;
};

namespace detail {

template <class Clock, class Work>
HEDDLE_NOINLINE double nanoseconds_each_run(Work& work, std::size_t runs) {
  [[maybe_unused]] volatile std::size_t result = 0;
  const auto start = Clock::now();
  for (std::size_t run = 0; run < runs; ++run) {
    result = static_cast<std::size_t>(work());
    // Or the optimiser may see that the tree stays the same, and do the work once.
    std::atomic_signal_fence(std::memory_order_seq_cst);
  }
  const std::chrono::duration<double, std::nano> time = Clock::now() - start;
  return time.count() / static_cast<double>(runs);
}

}  // namespace detail

// The work runs many times, so it must leave the tree as it was. To time passes that edit the
// tree, see pass_timer.hpp.
template <timing_clock Clock = std::chrono::steady_clock, tree_tier Host, measurable Work>
cost measure(Host& host, Work work, const measure_options& options = {}) {
  const auto count_nodes = [&] {
    std::size_t count = 0;
    for_each_node(host, host.root(), [&](node_of<Host> /*node*/) { ++count; });
    return count;
  };
  cost best{.nodes = count_nodes()};
  const std::size_t nodes = std::max<std::size_t>(best.nodes, 1);
  const std::size_t runs = std::max<std::size_t>(options.nodes_each_round / nodes, 1);
  const auto time = [&](auto& timed) {
    return detail::nanoseconds_each_run<Clock>(timed, runs) / static_cast<double>(nodes);
  };
  for (std::size_t round = 0; round < std::max<std::size_t>(options.rounds, 1); ++round) {
    best.floor = std::min(best.floor, time(count_nodes));
    best.work = std::min(best.work, time(work));
  }
  return best;
}

}  // namespace heddle
