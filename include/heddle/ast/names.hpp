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
#include <utility>
#include <vector>

#include <heddle/ast/handles.hpp>
#include <heddle/core/characters.hpp>
#include <heddle/core/config.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/core/side_table.hpp>

namespace heddle::ast {

// The two ends of a name, and its hash. With the size, the ends are the whole of nearly any name,
// so a look-up compares a few words and calls nothing. That is why this is no library hash map.
struct name_key {
  static constexpr std::size_t word_size = sizeof(std::uint64_t);

  std::uint64_t head = 0;  // Filled out with zeros.
  std::uint64_t tail = 0;  // Zero if the head is the whole name.
  std::uint32_t size = 0;
  std::uint32_t hash = 0;  // Use its upper bits.

  // At least `word_size` bytes from the start of `text` must be readable.
  static constexpr name_key of_padded(std::string_view text) {
    const char* const first = text.data();
    name_key key{.head = load(first), .size = static_cast<std::uint32_t>(text.size())};
    std::uint64_t rest = 0;
    if (text.size() <= word_size) {
      key.head &= load(&"\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\0\0\0\0\0\0\0"[word_size - text.size()]);
    } else {
      key.tail = load(first + text.size() - word_size);
      rest = std::rotl(key.tail * multiplier, 32);
      for (std::size_t offset = word_size; offset + word_size < text.size(); offset += word_size) {
        rest = std::rotl((rest ^ load(first + offset)) * multiplier, 32);
      }
    }
    key.hash = static_cast<std::uint32_t>(((key.head ^ rest) * multiplier) >> 32U);
    return key;
  }

  static constexpr name_key of(std::string_view text) {
    if (text.size() >= word_size) {
      return of_padded(text);
    }
    std::array<char, word_size> padded{};
    std::copy(text.begin(), text.end(), padded.begin());
    return of_padded({padded.data(), text.size()});
  }

 private:
  static constexpr std::uint64_t multiplier = 0x9E3779B97F4A7C15U;

  static constexpr std::uint64_t load(const char* bytes) {
    std::array<char, word_size> copy{};
    std::char_traits<char>::copy(copy.data(), bytes, word_size);
    return std::bit_cast<std::uint64_t>(copy);
  }
};

// Keeps its own copy of each name. A view of one lasts until `clear`. Handles count up from 1.
class name_table {
 public:
  name_table() = default;
  name_table(name_table&&) = default;
  name_table& operator=(name_table&&) = default;
  name_table& operator=(const name_table& other) { return *this = name_table(other); }

  // Each name keeps its handle.
  name_table(const name_table& other)
      : slots_(other.slots_),
        mask_(other.mask_),
        shift_(other.shift_),
        entries_(other.entries_),
        last_suffix_(other.last_suffix_) {
    for (entry& each : entries_) {
      each.text = store({each.text, each.key.size});
    }
  }

  name_id intern(std::string_view text) {
    const name_key key = name_key::of(text);
    const name_id known = find(text, key);
    return known ? known : add(text, key);
  }

  // Null if the text was never interned.
  name_id find(std::string_view text) const { return find(text, name_key::of(text)); }

  // The two halves of `intern`, for a caller that has the key.
  name_id find(std::string_view text, const name_key& key) const {
    for (std::size_t slot = key.hash >> shift_; slots_[slot]; slot = after(slot)) {
      const name_key& other = entries_[slots_[slot]].key;
      if (other.head == key.head && other.tail == key.tail && other.size == key.size &&
          (key.size <= 2 * name_key::word_size || has_text(slots_[slot], text))) {
        return slots_[slot];
      }
    }
    return {};
  }

  name_id add(std::string_view text, const name_key& key) {
    const name_id name = entries_.add({key, store(text)});
    place(name);
    if (2 * std::size_t{name.index()} >= slots_.size()) {
      spread(4 * slots_.size());
    }
    return name;
  }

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

  std::size_t size() const { return entries_.size(); }

  // The ends that a key holds are the whole of nearly any name.
  bool is_ascii(name_id name) const {
    const name_key& key = entries_[name].key;
    return ((key.head | key.tail) & 0x8080'8080'8080'8080U) == 0 &&
           (key.size <= 2 * name_key::word_size || heddle::is_ascii((*this)[name]));
  }

  void reserve(std::size_t count) {
    entries_.reserve(count);
    if (2 * count >= slots_.size()) {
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

  std::size_t after(std::size_t slot) const { return (slot + 1) & mask_; }

  HEDDLE_COLD HEDDLE_NOINLINE bool has_text(name_id name, std::string_view text) const {
    return (*this)[name] == text;
  }

  const char* store(std::string_view text) {
    if (text.size() > room_) [[unlikely]] {
      open_chunk(std::max(text.size(), chunk_size));
    }
    room_ -= text.size();
    return std::exchange(next_, std::copy(text.begin(), text.end(), next_));
  }

  void place(name_id name) {
    std::size_t slot = entries_[name].key.hash >> shift_;
    while (slots_[slot]) {
      slot = after(slot);
    }
    slots_[slot] = name;
  }

  // `slot_count` is a power of two.
  HEDDLE_NOINLINE void spread(std::size_t slot_count) {
    slots_.assign(slot_count, {});
    mask_ = slot_count - 1;
    shift_ = 32 - std::countr_zero(slot_count);
    for (std::size_t index = 1; index <= size(); ++index) {
      place(name_id(index));
    }
  }

  HEDDLE_NOINLINE void open_chunk(std::size_t size) {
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
  int shift_ = 32 - std::countr_zero(first_slot_count);  // Turns a hash into a slot.
  arena<name_id, entry> entries_;
  side_table<name_id, std::uint32_t> last_suffix_;
  std::vector<chunk> chunks_;
  std::size_t chunks_in_use_ = 0;
  char* next_ = nullptr;
  std::size_t room_ = 0;
};

}  // namespace heddle::ast
