// The explicit stack that stands in for recursion. Boost's small_vector is not constexpr.
#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>

#include <heddle/core/config.hpp>

namespace heddle {

template <class Value>
concept plain_value = std::copyable<Value> && std::is_trivially_destructible_v<Value>;

// Holds its first `InlineSize` values without allocating, and costs nothing to construct.
template <plain_value Value, std::size_t InlineSize = 32>
class small_stack {
 public:
  constexpr small_stack() {
    // A constant expression cannot start the life of one element of a union's array.
    if (!std::is_constant_evaluated()) {
      first_ = storage_.values;
      last_ = first_;
      limit_ = first_ + InlineSize;
    }
  }

  small_stack(const small_stack&) = delete;
  small_stack& operator=(const small_stack&) = delete;
  constexpr ~small_stack() { release(); }

  constexpr void push(Value value) { emplace(value); }

  // Builds an aggregate where it will stay. A copy would wait for the stores of its fields.
  template <class... Fields>
  constexpr void emplace(Fields... fields) {
    if (last_ == limit_) [[unlikely]] {
      grow();
    }
    std::construct_at(last_++, fields...);
  }

  // For a loop that keeps the top in a register, where `size()` and `end()` do not follow it.
  // Returns the new top.
  template <class... Fields>
  HEDDLE_INLINE constexpr Value* emplace_above(Value* top, Fields... fields) {
    Value* place = top + 1;
    if (place == limit_) [[unlikely]] {
      last_ = place;
      grow();
      place = last_;
    }
    return std::construct_at(place, fields...);
  }

  constexpr Value pop() { return *--last_; }
  constexpr void truncate(std::size_t size) { last_ = first_ + size; }
  constexpr void clear() { last_ = first_; }

  constexpr Value& top() { return last_[-1]; }
  constexpr const Value& top() const { return last_[-1]; }
  constexpr Value& operator[](std::size_t index) { return first_[index]; }
  constexpr const Value& operator[](std::size_t index) const { return first_[index]; }

  constexpr bool empty() const { return first_ == last_; }
  constexpr std::size_t size() const { return static_cast<std::size_t>(last_ - first_); }
  constexpr Value* begin() const { return first_; }
  constexpr Value* end() const { return last_; }

  // The values from `index` to the top.
  constexpr std::span<Value> from(std::size_t index) const { return {first_ + index, last_}; }

 private:
  HEDDLE_NOINLINE constexpr void grow() {
    const std::size_t count = size();
    const std::size_t capacity = 2 * count + InlineSize;
    Value* const larger = std::allocator<Value>{}.allocate(capacity);
    for (std::size_t index = 0; index < count; ++index) {
      std::construct_at(larger + index, first_[index]);
    }
    release();
    first_ = larger;
    last_ = larger + count;
    limit_ = larger + capacity;
    on_heap_ = true;
  }

  constexpr void release() {
    if (on_heap_) {
      std::allocator<Value>{}.deallocate(first_, static_cast<std::size_t>(limit_ - first_));
    }
  }

  union storage {
    constexpr storage() : unused() {}
    char unused;
    Value values[InlineSize];
  };

  Value* first_ = nullptr;
  Value* last_ = nullptr;
  Value* limit_ = nullptr;
  bool on_heap_ = false;
  storage storage_;
};

}  // namespace heddle
