// Each thread of a group is a real thread, but they take turns, last first, and change over only
// where they must wait for each other. So a missing barrier gives the same wrong result every time.
#pragma once

#include <algorithm>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <mutex>
#include <span>
#include <thread>
#include <utility>
#include <vector>

#include "report.hpp"

namespace runner {

constexpr std::size_t simd_width = 32;

enum class state { ready, running, at_barrier, at_exchange, finished };

struct gpu_thread {
  state now = state::ready;
  std::condition_variable changed;
  int line = 0;
  // What the thread brings to an exchange, and what it takes away.
  std::span<const std::byte> offered;
  std::byte* received = nullptr;
  std::uint32_t partners = 0;
};

// A shader calls plain functions, so what they share is global.
inline std::mutex turn;
inline std::span<gpu_thread> threads;
inline thread_local unsigned thread_index = 0;

// Hands the turn over by entering `next`, and waits to get it back.
inline void hand_over(gpu_thread& thread, state next) {
  std::unique_lock lock(turn);
  thread.now = next;
  thread.changed.notify_all();
  if (next != state::finished) {
    thread.changed.wait(lock,
                        [&] { return (thread.now == state::running) != (next == state::running); });
  }
}

inline void thread_main(unsigned index, void (*kernel)()) {
  thread_index = index;
  gpu_thread& thread = threads[index];
  {
    std::unique_lock lock(turn);
    thread.changed.wait(lock, [&] { return thread.now == state::running; });
  }
  kernel();
  hand_over(thread, state::finished);
}

// Serves the threads at the earliest line, so that those in a branch catch up with those after it.
inline bool serve_exchange(std::span<gpu_thread> simdgroup) {
  std::map<std::pair<int, std::size_t>, std::vector<std::size_t>> lanes_by_line;
  for (std::size_t lane = 0; lane < simdgroup.size(); ++lane) {
    if (simdgroup[lane].now == state::at_exchange) {
      lanes_by_line[{simdgroup[lane].line, simdgroup[lane].offered.size()}].push_back(lane);
    }
  }
  if (lanes_by_line.empty()) {
    return false;
  }
  const std::vector<std::size_t>& lanes = lanes_by_line.begin()->second;
  for (const std::size_t lane : lanes) {
    gpu_thread& thread = simdgroup[lane];
    thread.partners = 0;
    for (const std::size_t other : lanes) {
      const std::span<const std::byte> value = simdgroup[other].offered;
      std::memcpy(thread.received + other * value.size(), value.data(), value.size());
      thread.partners |= 1U << other;
    }
    thread.now = state::ready;
  }
  return true;
}

// Makes some waiting threads ready. Returns false once all have finished.
inline bool release_threads() {
  const std::lock_guard lock(turn);
  bool served = false;
  for (std::size_t first = 0; first < threads.size(); first += simd_width) {
    served |= serve_exchange(threads.subspan(first, std::min(simd_width, threads.size() - first)));
  }
  if (served) {
    return true;
  }
  const state common = threads.front().now;
  for (gpu_thread& thread : threads) {
    if (thread.now != common || (common == state::at_barrier && thread.line != threads[0].line)) {
      report("not all threads reach the same barrier");
    }
    if (common == state::at_barrier) {
      thread.now = state::ready;
    }
  }
  return common == state::at_barrier;
}

inline void run_threadgroup(void (*kernel)(), unsigned count) {
  std::vector<gpu_thread> group(count);
  threads = group;
  std::vector<std::thread> workers;
  workers.reserve(count);
  for (unsigned index = 0; index < count; ++index) {
    workers.emplace_back(thread_main, index, kernel);
  }
  do {
    for (unsigned index = count; index-- > 0;) {
      if (group[index].now == state::ready) {
        hand_over(group[index], state::running);
      }
    }
  } while (release_threads());
  for (std::thread& worker : workers) {
    worker.join();
  }
}

}  // namespace runner
