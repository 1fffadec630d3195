// Typed 32-bit indices, and the arrays that they point into.
#pragma once

#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

#include <heddle/core/config.hpp>
#include <heddle/core/small_stack.hpp>

namespace heddle {

// Index 0 is null, so a default handle names nothing.
template <class Tag>
class handle {
 public:
  constexpr handle() = default;
  constexpr explicit handle(std::size_t index) : index_(static_cast<std::uint32_t>(index)) {}

  constexpr std::uint32_t index() const { return index_; }
  constexpr explicit operator bool() const { return index_ != 0; }
  friend constexpr auto operator<=>(handle, handle) = default;

 private:
  std::uint32_t index_ = 0;
};

// A key whose values are small consecutive numbers.
template <class Key>
concept dense_key =
    std::regular<Key> && std::constructible_from<Key, std::size_t> && requires(const Key key) {
      { key.index() } -> std::unsigned_integral;
    };

// Owns values and names them by handle. The null handle reads as a default value. Adding a value
// invalidates references, never handles.
template <dense_key Key, std::move_constructible Value>
class arena {
 public:
  constexpr arena() { values_.emplace(); }
  constexpr explicit arena(scratch* memory) : values_(memory) { values_.emplace(); }

  HEDDLE_INLINE constexpr Key add(Value value) {
    const Key key = next_key();
    values_.push(std::move(value));
    return key;
  }

  constexpr Value& operator[](Key key) { return values_[key.index()]; }
  constexpr const Value& operator[](Key key) const { return values_[key.index()]; }

  // The key that `add` returns next. Every key from 1 up to it is in use.
  constexpr Key next_key() const { return Key(values_.size()); }

  constexpr Value* begin() { return values_.begin() + 1; }
  constexpr const Value* begin() const { return values_.begin() + 1; }
  constexpr Value* end() { return values_.end(); }
  constexpr const Value* end() const { return values_.end(); }
  constexpr std::size_t size() const { return values_.size() - 1; }

  constexpr void reserve(std::size_t count) { values_.reserve(count + 1); }

  // Forgets `first` and every later value, and keeps the memory.
  constexpr void truncate(Key first) { values_.truncate(first.index()); }
  constexpr void clear() { values_.resize(1); }

 private:
  table_storage<Value> values_;
};

}  // namespace heddle
