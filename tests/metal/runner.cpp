// Runs a function that was compiled against the stand-in, on a group of threads.
//
//   runner LIBRARY FUNCTION THREADS
//
// Standard input has "b SLOT BYTES WORD..." for each buffer, and for each texture "t SLOT" and the
// fields of `runner::texture`. Standard output gets "loaded" once the library's constants are
// initialised, and after the run "b SLOT WORD..." or "t SLOT WORD..." for each.
//
// The functions with C linkage are declared, for the shader, in stdlib/runtime.in.
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <optional>

#include <dlfcn.h>

#include "runner/memory.hpp"
#include "runner/sampling.hpp"
#include "runner/threads.hpp"

using namespace runner;

namespace {

struct invocation {
  bool is_fragment = false;
  bool is_helper = false;
  // A shader stores through plain pointers. While its stores must not count, this holds the buffers
  // as they were when its turn began.
  std::optional<buffer_table> before_turn;
  unfenced_accesses unfenced;
};

memory bound;
thread_local invocation self;
void (*shader)() = nullptr;

void undo_dropped_stores() {
  if (self.before_turn) {
    bound.restore(*self.before_turn);
  }
}

void wait_at(state place, int line) {
  undo_dropped_stores();
  threads[thread_index].line = line;
  hand_over(threads[thread_index], place);
  if (self.before_turn) {
    self.before_turn = bound.buffers;
  }
}

void invoke() {
  shader();
  undo_dropped_stores();
}

texture& texture_of(__cpu::texture_handle handle) {
  const auto found = bound.textures.find(static_cast<int>(handle) - 1);
  require(found != bound.textures.end(), "a texture is null");
  return found->second;
}

void give(const texture& image, const colour& value, unsigned* words) {
  std::transform(value.begin(), value.end(), words, [&](double x) { return image.encode(x); });
}

}  // namespace

extern "C" {

[[noreturn]] void __cpu_report(const char* problem) {
  report(problem);
}

unsigned __cpu_thread_index() {
  return thread_index;
}

void* __cpu_buffer(int slot) {
  return bound.buffers.at(slot).data();
}

// Metal does not clear threadgroup memory.
void* __cpu_threadgroup_memory(int key, std::size_t size) {
  return bound.threadgroup.try_emplace(key, size, std::byte{0xaa}).first->second.data();
}

void __cpu_barrier(bool orders_textures, int line) {
  if (orders_textures) {
    self.unfenced.fence_all();
  }
  wait_at(state::at_barrier, line);
}

unsigned __cpu_exchange(const void* mine, std::size_t size, void* all, int line) {
  gpu_thread& thread = threads[thread_index];
  thread.offered = {static_cast<const std::byte*>(mine), size};
  thread.received = static_cast<std::byte*>(all);
  wait_at(state::at_exchange, line);
  return thread.partners;
}

void __cpu_begin_fragment(bool is_helper) {
  self.is_fragment = true;
  self.is_helper = is_helper;
  if (is_helper) {
    self.before_turn = bound.buffers;
  }
}

bool __cpu_is_fragment() {
  return self.is_fragment;
}

bool __cpu_is_helper() {
  return self.is_helper;
}

// Later stores are still performed, as on some GPUs.
void __cpu_discard() {
  require(self.is_fragment, "discard_fragment is for fragment functions");
  self.is_helper = true;
}

void __cpu_texture_shape(__cpu::texture_handle handle, unsigned level,
                         __cpu::texture_shape* shape) {
  const texture& image = texture_of(handle);
  require(level < image.shape.levels, "a level is out of bounds");
  *shape = image.shape;
  for (unsigned axis = 0; axis < 3; ++axis) {
    shape->size[axis] = image.size(axis, level);
  }
}

void __cpu_read(__cpu::texture_handle handle, const __cpu::texel_place* place, unsigned* words) {
  const texture& image = texture_of(handle);
  self.unfenced.note(image, *place, texel_access::load);
  give(image, image.load(*place), words);
}

void __cpu_write(__cpu::texture_handle handle, const __cpu::texel_place* place,
                 const unsigned* words) {
  texture& image = texture_of(handle);
  self.unfenced.note(image, *place, texel_access::store);
  if (!self.before_turn) {
    std::copy_n(words, image.channels, &image.words.at(image.first_word(*place)));
  }
}

void __cpu_fence(__cpu::texture_handle handle) {
  self.unfenced.fence(texture_of(handle));
}

void __cpu_sample(__cpu::texture_handle handle, const __cpu::sample_request* request,
                  unsigned* words) {
  const texture& image = texture_of(handle);
  give(image, sampling(image, *request).sample(), words);
}

void __cpu_gather(__cpu::texture_handle handle, const __cpu::sample_request* request, int channel,
                  unsigned* words) {
  const texture& image = texture_of(handle);
  give(image, sampling(image, *request).gather(channel), words);
}

}  // extern "C"

int main(int count, char** arguments) {
  require(count == 4, "usage: runner LIBRARY FUNCTION THREADS");
  void* library = dlopen(arguments[1], RTLD_LAZY);
  void* function = library != nullptr ? dlsym(library, arguments[2]) : nullptr;
  if (function == nullptr) {
    report(dlerror());
  }
  std::puts("loaded");
  std::fflush(stdout);
  bound.read();
  shader = reinterpret_cast<void (*)()>(function);
  run_threadgroup(invoke, static_cast<unsigned>(std::strtoul(arguments[3], nullptr, 10)));
  bound.write();
}
