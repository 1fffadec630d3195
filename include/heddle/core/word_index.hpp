// The slots of a hash table for a fixed list of words. A library's table cannot be built at compile
// time, and this one costs nothing at start-up.
#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace heddle {

// The owner keeps the words, numbers them from 1, and has far fewer of them than `slot_count`.
class word_index {
 public:
  static constexpr std::size_t slot_count = 4096;

  constexpr void add(std::size_t hash, std::uint16_t number) {
    std::size_t slot = hash % slot_count;
    while (slots_[slot] != 0) {
      slot = after(slot);
    }
    slots_[slot] = number;
  }

  // The number for which `is_word` holds, or 0.
  template <std::predicate<std::size_t> IsWord>
  constexpr std::size_t find(std::size_t hash, IsWord is_word) const {
    std::size_t slot = hash % slot_count;
    while (slots_[slot] != 0 && !is_word(std::size_t{slots_[slot]})) {
      slot = after(slot);
    }
    return slots_[slot];
  }

 private:
  static constexpr std::size_t after(std::size_t slot) { return (slot + 1) % slot_count; }

  std::array<std::uint16_t, slot_count> slots_{};
};

}  // namespace heddle
