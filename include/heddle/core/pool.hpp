// Many short lists in one array.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>

#include <heddle/core/handle.hpp>

namespace heddle {

// A list in a pool.
template <class Value>
struct slice {
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

// Adding invalidates spans, never slices, so the values to add must not be in the pool.
template <std::copyable Value>
class pool {
 public:
  // If this were defaulted, `pool{}` would fill the unused storage with zeros.
  constexpr pool() : values_() {}
  constexpr explicit pool(scratch* memory) : values_(memory) {}

  HEDDLE_INLINE constexpr slice<Value> add(std::span<const Value> values) {
    const slice<Value> list{size(), static_cast<std::uint32_t>(values.size())};
    values_.append(values);
    return list;
  }

  constexpr slice<Value> add_defaults(std::size_t count) {
    const slice<Value> list{size(), static_cast<std::uint32_t>(count)};
    values_.resize(values_.size() + count);
    return list;
  }

  // Replaces `count` values from `index` on. A list that grows moves to the end of the pool.
  constexpr void splice(slice<Value>& list, std::size_t index, std::size_t count,
                        std::span<const Value> values) {
    const auto new_count = static_cast<std::uint32_t>(list.count - count + values.size());
    const std::size_t tail = list.count - index - count;
    const std::uint32_t first = new_count > list.count ? size() : list.first;
    if (new_count > list.count) {
      values_.resize(values_.size() + new_count);
      copy(list.first, first, index);
    }
    copy(list.first + index + count, first + index + values.size(), tail);
    for (std::size_t offset = 0; offset < values.size(); ++offset) {
      values_[first + index + offset] = values[offset];
    }
    list = {first, new_count};
  }

  constexpr void append(slice<Value>& list, Value value) {
    if (list.first + list.count == size()) {
      values_.push(value);
      ++list.count;
    } else {
      splice(list, list.count, 0, {&value, 1});
    }
  }

  constexpr std::span<Value> operator[](slice<Value> list) {
    return {values_.begin() + list.first, list.count};
  }

  constexpr std::span<const Value> operator[](slice<Value> list) const {
    return {values_.begin() + list.first, list.count};
  }

  constexpr const Value& at(std::size_t index) const { return values_[index]; }
  constexpr std::uint32_t size() const { return static_cast<std::uint32_t>(values_.size()); }
  constexpr void reserve(std::size_t count) { values_.reserve(count); }
  constexpr void truncate(std::size_t count) { values_.truncate(count); }
  constexpr void clear() { values_.clear(); }

 private:
  constexpr void copy(std::size_t from, std::size_t to, std::size_t count) {
    for (std::size_t offset = 0; offset < count; ++offset) {
      values_[to + offset] = values_[from + offset];
    }
  }

  table_storage<Value> values_;
};

}  // namespace heddle
