// An array that grows at its end: the explicit stack that stands in for recursion, and the storage
// of every table. Boost's small_vector is not constexpr.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>

#include <heddle/core/config.hpp>
#include <heddle/core/scratch.hpp>

namespace heddle {

// Holds its first `InlineSize` values without allocating, and costs nothing to construct. Growing
// or moving it invalidates references.
template <std::move_constructible Value, std::size_t InlineSize = 32>
class small_stack {
 public:
  constexpr small_stack() { start_empty(); }

  // Grows into `memory`, unless that is null or its blocks are not aligned enough.
  constexpr explicit small_stack(scratch* memory)
      : memory_(alignof(Value) <= alignof(std::max_align_t) ? memory : nullptr) {
    start_empty();
  }

  constexpr small_stack(const small_stack& other) : small_stack() { copy_from(other); }
  constexpr small_stack(small_stack&& other) noexcept : small_stack() { take_from(other); }
  constexpr ~small_stack() { release(); }

  constexpr small_stack& operator=(const small_stack& other) {
    if (this != &other) {
      clear();
      copy_from(other);
    }
    return *this;
  }

  constexpr small_stack& operator=(small_stack&& other) noexcept {
    if (this != &other) {
      release();
      start_empty();
      take_from(other);
    }
    return *this;
  }

  HEDDLE_INLINE constexpr void push(Value value) { emplace(std::move(value)); }

  // Builds an aggregate where it will stay. A copy would wait for the stores of its fields.
  template <class... Fields>
  HEDDLE_INLINE constexpr void emplace(Fields... fields) {
    const std::size_t index = size_;
    if (index == capacity_) [[unlikely]] {
      grow(1);
    }
    std::construct_at(first_ + index, std::move(fields)...);
    size_ = index + 1;
  }

  // For a loop that keeps the top in a register, where `size()` and `end()` do not follow it.
  // Returns the new top.
  template <class... Fields>
  HEDDLE_INLINE constexpr Value* emplace_above(Value* top, Fields... fields) {
    Value* place = top + 1;
    if (place == first_ + capacity_) [[unlikely]] {
      size_ = capacity_;
      grow(1);
      place = end();
    }
    return std::construct_at(place, fields...);
  }

  // The values must not be in this stack.
  HEDDLE_INLINE constexpr void append(std::span<const Value> values) {
    Value* const added = extend(values.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
      std::construct_at(added + index, values[index]);
    }
  }

  // Adds default values, or forgets the last ones.
  constexpr void resize(std::size_t size) {
    if (size <= size_) {
      return truncate(size);
    }
    const std::size_t count = size - size_;
    Value* const added = extend(count);
    HEDDLE_UNROLL
    for (std::size_t index = 0; index < count; ++index) {
      std::construct_at(added + index);
    }
  }

  // The same, but the new values must be written before they are read.
  constexpr void resize_for_overwrite(std::size_t size)
    requires std::is_trivially_copyable_v<Value>
  {
    if (size <= size_ || std::is_constant_evaluated()) {
      resize(size);
    } else {
      extend(size - size_);
    }
  }

  constexpr void reserve(std::size_t capacity) {
    if (capacity > capacity_) {
      move_to(std::max(capacity, InlineSize + 1));
    }
  }

  constexpr Value pop() {
    Value last = std::move(top());
    truncate(size_ - 1);
    return last;
  }

  constexpr void truncate(std::size_t size) {
    if constexpr (!std::is_trivially_destructible_v<Value>) {
      std::destroy(first_ + size, end());
    }
    size_ = size;
  }

  template <std::predicate<const Value&> Predicate>
  constexpr void remove_if(Predicate is_unwanted) {
    truncate(static_cast<std::size_t>(std::remove_if(begin(), end(), is_unwanted) - begin()));
  }

  constexpr void clear() { truncate(0); }

  constexpr Value& top() { return first_[size_ - 1]; }
  constexpr const Value& top() const { return first_[size_ - 1]; }
  constexpr Value& operator[](std::size_t index) { return first_[index]; }
  constexpr const Value& operator[](std::size_t index) const { return first_[index]; }

  constexpr bool empty() const { return size_ == 0; }
  constexpr std::size_t size() const { return size_; }
  constexpr std::size_t capacity() const { return capacity_; }
  constexpr Value* begin() const { return first_; }
  constexpr Value* end() const { return first_ + size_; }

  // The values from `index` to the top.
  constexpr std::span<Value> from(std::size_t index) const {
    return {first_ + index, size_ - index};
  }

 private:
  constexpr bool is_on_heap() const { return capacity_ > InlineSize; }

  // A constant expression cannot start the life of one element of a union's array.
  constexpr void start_empty() {
    first_ = std::is_constant_evaluated() ? nullptr : storage_.values;
    capacity_ = std::is_constant_evaluated() ? 0 : InlineSize;
    size_ = 0;
  }

  // A copy is often made to be added to, so it has as much room.
  constexpr void copy_from(const small_stack& other) {
    reserve(other.capacity_);
    if (!other.copy_bytes_to(first_)) {
      for (const Value& value : other) {
        push(value);
      }
    }
    size_ = other.size_;
  }

  // Returns false, with nothing copied, for values that need their constructors.
  constexpr bool copy_bytes_to([[maybe_unused]] Value* destination) const {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      if (!std::is_constant_evaluated()) {
        std::memcpy(static_cast<void*>(destination), static_cast<const void*>(first_),
                    bytes_for(size_));
        return true;
      }
    }
    return false;
  }

  constexpr void take_from(small_stack& other) {
    memory_ = other.memory_;
    if (other.is_on_heap()) {
      first_ = other.first_;
      capacity_ = other.capacity_;
    } else {
      other.relocate_to(first_);
    }
    size_ = other.size_;
    other.start_empty();
  }

  // Returns the room for `count` more values.
  HEDDLE_INLINE constexpr Value* extend(std::size_t count) {
    const std::size_t index = size_;
    if (index + count > capacity_) [[unlikely]] {
      grow(count);
    }
    size_ = index + count;
    return first_ + index;
  }

  HEDDLE_NOINLINE constexpr void grow(std::size_t count) {
    move_to(std::max(size_ + count, 2 * size_ + InlineSize + 1));
  }

  HEDDLE_NOINLINE constexpr void move_to(std::size_t capacity) {
    Value* const larger = memory_ != nullptr
                              ? static_cast<Value*>(memory_->borrow(bytes_for(capacity)))
                              : std::allocator<Value>{}.allocate(capacity);
    relocate_to(larger);
    deallocate();
    first_ = larger;
    capacity_ = capacity;
  }

  constexpr void relocate_to(Value* destination) {
    if (copy_bytes_to(destination)) {
      return;
    }
    for (std::size_t index = 0; index < size_; ++index) {
      std::construct_at(destination + index, std::move(first_[index]));
      std::destroy_at(first_ + index);
    }
  }

  constexpr void deallocate() {
    if (is_on_heap()) {
      free_block();
    }
  }

  HEDDLE_NOINLINE constexpr void free_block() {
    if (memory_ != nullptr) {
      memory_->give_back(static_cast<void*>(first_), bytes_for(capacity_));
    } else {
      std::allocator<Value>{}.deallocate(first_, capacity_);
    }
  }

  static constexpr std::size_t bytes_for(std::size_t count) {
    return count * sizeof(std::array<Value, 1>);
  }

  constexpr void release() {
    clear();
    deallocate();
  }

  union storage {
    constexpr storage() : unused() {}
    constexpr ~storage() {}
    char unused;
    Value values[InlineSize];
  };

  Value* first_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  scratch* memory_ = nullptr;
  storage storage_;
};

// The storage of a table. Most shaders are small, and then it needs no allocation.
template <std::move_constructible Value>
using table_storage = small_stack<Value, 1 + 1000 / sizeof(std::array<Value, 1>)>;

}  // namespace heddle
