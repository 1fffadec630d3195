// Finds the bytes of a set, known at compile time, among 64 bytes at once.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include <heddle/core/config.hpp>
#include <heddle/core/tree.hpp>

namespace heddle::detail {

// Unlike a store to any other byte, a store to one of these cannot change the compiler's other
// values.
using tag_byte = char8_t;

// A node has two tags, one before its children and one after. Kinds from the last on share theirs.
namespace tags {

inline constexpr std::uint8_t last_kind = 62;
inline constexpr std::uint8_t empty_slot = 63;
inline constexpr std::uint8_t closing = 64;
// Every sweep stops at the tags with this bit.
inline constexpr std::uint8_t edited = 128;

inline constexpr std::size_t block_size = 64;

template <class Host>
inline constexpr bool are_exact = kind_count<Host> <= last_kind + 1U;

constexpr std::uint8_t of_any_kind(std::size_t kind) {
  return kind < last_kind ? static_cast<std::uint8_t>(kind) : last_kind;
}

template <class Host>
constexpr std::uint8_t of_kind(std::size_t kind) {
  return are_exact<Host> ? static_cast<std::uint8_t>(kind) : of_any_kind(kind);
}

}  // namespace tags

// A bit for each kind's tag.
struct tag_set {
  std::uint64_t opening = 0;
  std::uint64_t closing = 0;
  // The kinds that have a hook between their slots. A sweep stops at these to open a frame.
  std::uint64_t gaps = 0;

  constexpr bool enters(std::size_t kind) const { return ((opening >> kind) & 1U) != 0; }
  constexpr bool leaves(std::size_t kind) const { return ((closing >> kind) & 1U) != 0; }

  constexpr bool has_gaps(std::size_t tag) const {
    return tag < tags::closing && ((gaps >> tag) & 1U) != 0;
  }

  constexpr bool stops_at(std::size_t tag) const {
    return tag >= tags::edited ||
           (tag < tags::closing ? enters(tag) || has_gaps(tag) : leaves(tag - tags::closing));
  }
};

struct tag_range {
  std::uint8_t first = 0;
  std::uint8_t count = 0;
};

struct tag_ranges {
  std::array<tag_range, tags::closing> ranges{};
  std::size_t count = 0;
};

constexpr tag_ranges ranges_in(tag_set set) {
  tag_ranges found;
  for (std::size_t tag = 0; tag < tags::edited; ++tag) {
    if (set.stops_at(tag)) {
      if (tag == 0 || !set.stops_at(tag - 1)) {
        found.ranges[found.count++].first = static_cast<std::uint8_t>(tag);
      }
      ++found.ranges[found.count - 1].count;
    }
  }
  return found;
}

#ifdef HEDDLE_HAS_VECTORS

using tag_vector HEDDLE_VECTOR(16) = std::uint8_t;
using signed_tag_vector HEDDLE_VECTOR(16) = std::int8_t;

template <tag_range Range>
HEDDLE_INLINE inline tag_vector lanes_in(tag_vector lanes) {
  if constexpr (Range.count == 1) {
    return std::bit_cast<tag_vector>(lanes == Range.first);
  } else {
    // Moves the range to the top of the signed bytes, since SSE2 compares only those.
    const auto moved = std::bit_cast<signed_tag_vector>(
        lanes + static_cast<std::uint8_t>(128 - Range.first - Range.count));
    return std::bit_cast<tag_vector>(moved > static_cast<std::int8_t>(127 - Range.count));
  }
}

// The top bit of each lane, the first lowest.
HEDDLE_INLINE inline std::uint64_t top_bits(tag_vector lanes) {
#ifdef HEDDLE_TOP_BITS
  using char_vector HEDDLE_VECTOR(16) = char;
  return static_cast<std::uint32_t>(HEDDLE_TOP_BITS(std::bit_cast<char_vector>(lanes)));
#else
  // The product gathers the eight bits of a word in its top byte.
  constexpr std::uint64_t gather = 0x0002'0408'1020'4081;
  const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(lanes & tags::edited);
  return ((words[0] * gather) >> 56U) | (((words[1] * gather) >> 56U) << 8U);
#endif
}

template <tag_set Set>
HEDDLE_INLINE inline std::uint64_t find_in_vector(const tag_byte* first) {
  static constexpr tag_ranges wanted = ranges_in(Set);
  tag_vector lanes;
  std::memcpy(&lanes, first, sizeof lanes);
  return [&]<std::size_t... Index>(std::index_sequence<Index...>) HEDDLE_INLINE_LAMBDA {
    return top_bits((lanes | ... | lanes_in<wanted.ranges[Index]>(lanes)));
  }(std::make_index_sequence<wanted.count>{});
}

#endif

// A bit for each of the `count` tags from `first` on at which a sweep stops, the first lowest. It
// reads `block_size` tags, and `count` is from 1 to that.
template <tag_set Set>
HEDDLE_INLINE constexpr std::uint64_t find_tags(const tag_byte* first, std::size_t count) {
  std::uint64_t found = 0;
#ifdef HEDDLE_HAS_VECTORS
  if (!std::is_constant_evaluated()) {
    found = find_in_vector<Set>(first);
    if (count > sizeof(tag_vector)) [[likely]] {
      found |= (find_in_vector<Set>(first + 16) << 16U) | (find_in_vector<Set>(first + 32) << 32U) |
               (find_in_vector<Set>(first + 48) << 48U);
    }
    return count == tags::block_size ? found : found & ((std::uint64_t{1} << count) - 1);
  }
#endif
  for (std::size_t index = 0; index < count; ++index) {
    found |= std::uint64_t{Set.stops_at(first[index])} << index;
  }
  return found;
}

}  // namespace heddle::detail
