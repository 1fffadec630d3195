// Memory that passes borrow for their tables, and that is kept for the next pass or shader.
//
// A host offers it with `heddle::scratch* scratch()`. It must outlive every analysis of that host,
// and each thread needs its own.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <new>
#include <utility>

namespace heddle {

class scratch {
 public:
  scratch() = default;
  scratch(const scratch&) = delete;
  scratch& operator=(const scratch&) = delete;

  ~scratch() {
    for (spare_block* next : spares_) {
      while (next != nullptr) {
        ::operator delete(std::exchange(next, next->next));
      }
    }
  }

  void* borrow(std::size_t bytes) {
    if (bytes > largest_kept) {
      return ::operator new(bytes);
    }
    spare_block*& first = spares_[rank_of(bytes)];
    return first != nullptr ? std::exchange(first, first->next)
                            : ::operator new(std::size_t{1} << rank_of(bytes));
  }

  // `bytes` is what was asked for.
  void give_back(void* block, std::size_t bytes) {
    if (bytes > largest_kept) {
      return ::operator delete(block);
    }
    spare_block*& first = spares_[rank_of(bytes)];
    first = new (block) spare_block{first};
  }

 private:
  struct spare_block {
    spare_block* next;
  };

  // A larger block costs nothing to allocate, beside the work of filling it.
  static constexpr std::size_t largest_kept = std::size_t{1} << 18U;

  static std::size_t rank_of(std::size_t bytes) {
    return static_cast<std::size_t>(std::bit_width(std::max(bytes, sizeof(spare_block)) - 1));
  }

  // By the logarithm of their size.
  std::array<spare_block*, std::bit_width(largest_kept)> spares_{};
};

}  // namespace heddle
