// Runs one threadgroup of a kernel that was compiled against the stand-in.
//
//   runner LIBRARY FUNCTION THREADS
//
// Standard input has "SLOT COUNT WORD..." for each buffer. Standard output gets "loaded" once the
// library's constants are initialised, and after the run "SLOT WORD..." for each buffer.
//
// Each thread of the group is a real thread, but they take turns, last first, and change over only
// where they must wait for each other. So a missing barrier gives the same wrong result every time.
#include <algorithm>
#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

#include <dlfcn.h>

extern "C" [[noreturn]] void __cpu_report(const char* problem) {
  std::fprintf(stderr, "%s\n", problem);
  std::_Exit(1);
}

namespace {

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

// The kernel calls plain functions, so what they share is global.
std::mutex turn;
std::span<gpu_thread> threads;
thread_local unsigned thread_index = 0;
std::map<int, std::vector<std::uint32_t>> buffers;
std::map<int, std::vector<std::byte>> threadgroup_memory;

// Hands the turn over by entering `next`, and waits to get it back.
void hand_over(gpu_thread& thread, state next) {
  std::unique_lock lock(turn);
  thread.now = next;
  thread.changed.notify_all();
  if (next != state::finished) {
    thread.changed.wait(lock,
                        [&] { return (thread.now == state::running) != (next == state::running); });
  }
}

void thread_main(unsigned index, void (*kernel)()) {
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
bool serve_exchange(std::span<gpu_thread> simdgroup) {
  std::map<int, std::vector<std::size_t>> lanes_by_line;
  for (std::size_t lane = 0; lane < simdgroup.size(); ++lane) {
    if (simdgroup[lane].now == state::at_exchange) {
      lanes_by_line[simdgroup[lane].line].push_back(lane);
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
bool release_threads() {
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
      __cpu_report("not all threads reach the same barrier");
    }
    if (common == state::at_barrier) {
      thread.now = state::ready;
    }
  }
  return common == state::at_barrier;
}

void run_threadgroup(void (*kernel)(), unsigned count) {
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

// Each buffer is an allocation of its exact size, so that the address sanitizer guards both ends.
void read_buffers() {
  int slot = 0;
  std::size_t count = 0;
  while (std::scanf("%d %zu", &slot, &count) == 2) {
    buffers[slot] = std::vector<std::uint32_t>(count);
    for (std::uint32_t& word : buffers[slot]) {
      if (std::scanf("%u", &word) != 1) {
        __cpu_report("a buffer has too few words");
      }
    }
  }
}

void write_buffers() {
  for (const auto& [slot, words] : buffers) {
    std::printf("%d", slot);
    for (const std::uint32_t word : words) {
      std::printf(" %u", word);
    }
    std::printf("\n");
  }
}

}  // namespace

extern "C" unsigned __cpu_thread_index() {
  return thread_index;
}

extern "C" void* __cpu_buffer(int slot) {
  return buffers.at(slot).data();
}

// Metal does not clear threadgroup memory.
extern "C" void* __cpu_threadgroup_memory(int key, std::size_t size) {
  return threadgroup_memory.try_emplace(key, size, std::byte{0xaa}).first->second.data();
}

extern "C" void __cpu_barrier(int line) {
  threads[thread_index].line = line;
  hand_over(threads[thread_index], state::at_barrier);
}

extern "C" unsigned __cpu_exchange(const void* mine, std::size_t size, void* all, int line) {
  gpu_thread& thread = threads[thread_index];
  thread.line = line;
  thread.offered = {static_cast<const std::byte*>(mine), size};
  thread.received = static_cast<std::byte*>(all);
  hand_over(thread, state::at_exchange);
  return thread.partners;
}

int main(int count, char** arguments) {
  if (count != 4) {
    __cpu_report("usage: runner LIBRARY FUNCTION THREADS");
  }
  void* library = dlopen(arguments[1], RTLD_LAZY);
  void* kernel = library != nullptr ? dlsym(library, arguments[2]) : nullptr;
  if (kernel == nullptr) {
    __cpu_report(dlerror());
  }
  std::puts("loaded");
  std::fflush(stdout);
  read_buffers();
  run_threadgroup(reinterpret_cast<void (*)()>(kernel), std::strtoul(arguments[3], nullptr, 10));
  write_buffers();
}
