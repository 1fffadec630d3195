// Interned identifiers: equal text has equal handles.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/ast/handles.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/core/side_table.hpp>

namespace heddle::ast {

namespace detail {

template <class Word>
constexpr Word load_bytes(const char* bytes) {
  std::array<char, sizeof(Word)> copy{};
  std::char_traits<char>::copy(copy.data(), bytes, sizeof(Word));
  return std::bit_cast<Word>(copy);
}

// Every bit has a say in the upper half of the result.
constexpr std::uint64_t mix_bits(std::uint64_t bits) {
  return (bits ^ (bits >> 32U)) * 0x9E3779B97F4A7C15U;
}

}  // namespace detail

// The two ends of a name, and its hash. With the size, the ends are the whole of nearly any name,
// so a look-up compares a few words and calls nothing. That is why this is no library hash map.
struct name_key {
  static constexpr std::size_t exact_size = 16;

  std::uint64_t head = 0;
  std::uint64_t tail = 0;
  std::uint32_t size = 0;
  std::uint32_t hash = 0;

  constexpr name_key() = default;

  constexpr explicit name_key(std::string_view text)
      : size(static_cast<std::uint32_t>(text.size())) {
    using detail::load_bytes;
    using detail::mix_bits;
    const char* const first = text.data();
    std::uint64_t middle = size;
    if (size >= 8) {
      head = load_bytes<std::uint64_t>(first);
      tail = load_bytes<std::uint64_t>(first + size - 8);
      for (std::size_t offset = 8; offset + 8 < size; offset += 8) {
        middle = mix_bits(middle ^ load_bytes<std::uint64_t>(first + offset));
      }
    } else if (size >= 4) {
      head = load_bytes<std::uint32_t>(first);
      tail = load_bytes<std::uint32_t>(first + size - 4);
    } else if (size != 0) {
      head = load_bytes<std::uint8_t>(first) + 256U * load_bytes<std::uint8_t>(first + size / 2);
      tail = load_bytes<std::uint8_t>(first + size - 1);
    }
    hash = static_cast<std::uint32_t>(mix_bits(mix_bits(head + middle) ^ tail) >> 32U);
  }
};

// Keeps its own copy of each name. A view of one lasts until `clear`. Handles count up from 1.
class name_table {
 public:
  name_id intern(std::string_view text) {
    const name_key key(text);
    const std::size_t slot = slot_of(key, text);
    return slots_[slot] ? slots_[slot] : insert(slot, key, text);
  }

  // Null if the text was never interned.
  name_id find(std::string_view text) const { return slots_[slot_of(name_key(text), text)]; }

  // A name that nothing has yet: `stem`, or else `stem_1`, `stem_2` and so on.
  name_id fresh(std::string_view stem) {
    const name_id taken = find(stem);
    if (!taken) {
      return intern(stem);
    }
    while (true) {
      const std::string text = concat(stem, stem.ends_with('_') ? "" : "_", ++last_suffix_[taken]);
      if (!find(text)) {
        return intern(text);
      }
    }
  }

  std::string_view operator[](name_id name) const {
    return {entries_[name].text, entries_[name].key.size};
  }

  const name_key& key_of(name_id name) const { return entries_[name].key; }
  std::size_t size() const { return entries_.size(); }

  void reserve(std::size_t count) {
    entries_.reserve(count);
    if (2 * count > mask_) {
      spread(std::bit_ceil(2 * count + 1));
    }
  }

  // Keeps the memory.
  void clear() {
    entries_.clear();
    last_suffix_.clear();
    spread(first_slot_count);
    chunks_in_use_ = 0;
    room_ = 0;
  }

 private:
  static constexpr std::size_t first_slot_count = 256;
  static constexpr std::size_t chunk_size = 4096;

  struct entry {
    name_key key;
    const char* text;
  };

  struct chunk {
    std::unique_ptr<char[]> bytes{};
    std::size_t size = 0;
  };

  // Where the name is, or else where it would go.
  std::size_t slot_of(const name_key& key, std::string_view text) const {
    std::size_t slot = key.hash & mask_;
    for (; slots_[slot]; slot = (slot + 1) & mask_) {
      const name_key& other = entries_[slots_[slot]].key;
      if (other.head == key.head && other.tail == key.tail && other.size == key.size &&
          (key.size <= name_key::exact_size || (*this)[slots_[slot]] == text)) {
        break;
      }
    }
    return slot;
  }

  [[gnu::noinline]] name_id insert(std::size_t slot, const name_key& key, std::string_view text) {
    if (text.size() > room_) {
      open_chunk(std::max(text.size(), chunk_size));
    }
    const name_id name = entries_.add({key, next_});
    next_ = std::copy(text.begin(), text.end(), next_);
    room_ -= text.size();
    slots_[slot] = name;
    if (2 * std::size_t{name.index()} > mask_) {
      spread(4 * slots_.size());
    }
    return name;
  }

  void spread(std::size_t slot_count) {
    slots_.assign(slot_count, {});
    mask_ = slot_count - 1;
    for (std::size_t index = 1; index <= size(); ++index) {
      std::size_t slot = key_of(name_id(index)).hash & mask_;
      while (slots_[slot]) {
        slot = (slot + 1) & mask_;
      }
      slots_[slot] = name_id(index);
    }
  }

  void open_chunk(std::size_t size) {
    if (chunks_in_use_ == chunks_.size()) {
      chunks_.emplace_back();
    }
    chunk& opened = chunks_[chunks_in_use_++];
    if (opened.size < size) {
      opened = {std::make_unique_for_overwrite<char[]>(size), size};
    }
    next_ = opened.bytes.get();
    room_ = opened.size;
  }

  std::vector<name_id> slots_ = std::vector<name_id>(first_slot_count);
  std::size_t mask_ = first_slot_count - 1;
  arena<name_id, entry> entries_;
  side_table<name_id, std::uint32_t> last_suffix_;
  std::vector<chunk> chunks_;
  std::size_t chunks_in_use_ = 0;
  char* next_ = nullptr;
  std::size_t room_ = 0;
};

}  // namespace heddle::ast
