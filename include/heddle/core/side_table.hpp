// Facts about nodes or symbols, kept outside the host's tree.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include <heddle/core/handle.hpp>

namespace heddle {

namespace detail {

// Numbers keys from 0 as they come. Tables with one type of key share its code, whatever they hold.
template <std::regular Key>
class key_numbers {
 public:
  static constexpr std::size_t none = ~std::size_t{0};

  constexpr key_numbers() = default;

  constexpr key_numbers(const key_numbers& other)
      : hashed_(other.hashed_ != nullptr ? new hash_table(*other.hashed_) : nullptr),
        listed_(other.listed_) {}

  constexpr key_numbers(key_numbers&& other) noexcept
      : hashed_(std::exchange(other.hashed_, nullptr)), listed_(std::move(other.listed_)) {}

  constexpr key_numbers& operator=(key_numbers other) noexcept {
    std::swap(hashed_, other.hashed_);
    listed_.swap(other.listed_);
    return *this;
  }

  constexpr ~key_numbers() {
    if (!std::is_constant_evaluated()) {
      delete hashed_;
    }
  }

  constexpr std::size_t add(const Key& key) {
    if (std::is_constant_evaluated()) {
      const std::size_t number = std::min(find(key), listed_.size());
      if (number == listed_.size()) {
        listed_.push_back(key);
      }
      return number;
    }
    if (hashed_ == nullptr) [[unlikely]] {
      hashed_ = new hash_table;
    }
    return hashed_->try_emplace(key, static_cast<std::uint32_t>(hashed_->size())).first->second;
  }

  constexpr std::size_t find(const Key& key) const {
    if (std::is_constant_evaluated()) {
      const auto found = std::find(listed_.begin(), listed_.end(), key);
      return found == listed_.end() ? none : static_cast<std::size_t>(found - listed_.begin());
    }
    return hashed_ != nullptr ? find_hashed(key) : none;
  }

  constexpr void clear() {
    listed_.clear();
    if (hashed_ != nullptr) {
      hashed_->clear();
    }
  }

 private:
  using hash_table = boost::unordered_flat_map<Key, std::uint32_t>;

  std::size_t find_hashed(const Key& key) const {
    const auto found = hashed_->find(key);
    return found == hashed_->end() ? none : found->second;
  }

  // A constant expression cannot hash a pointer, or hold Boost's table, so it searches a list.
  hash_table* hashed_ = nullptr;
  std::vector<Key> listed_;
};

}  // namespace detail

// Maps every key to a value, which is the default until it is written. Sparse keys are hashed
// with Boost's hash, so pointers, integers and types with a `hash_value` all work. A table cannot
// be iterated: no result may depend on the order of addresses. Writing invalidates references.
template <std::regular Key, std::movable Value>
class side_table {
 public:
  constexpr side_table() : absent_() {}
  constexpr explicit side_table(scratch* memory) : values_(memory), absent_() {}

  constexpr Value& operator[](const Key& key) {
    const std::size_t number = numbers_.add(key);
    if (number == values_.size()) {
      values_.push(Value{});
    }
    return values_[number];
  }

  constexpr const Value& get(const Key& key) const {
    const std::size_t number = numbers_.find(key);
    return number < values_.size() ? values_[number] : absent_;
  }

  constexpr void clear() {
    numbers_.clear();
    values_.clear();
  }

 private:
  detail::key_numbers<Key> numbers_;
  table_storage<Value> values_;
  Value absent_;
};

template <dense_key Key, std::movable Value>
class side_table<Key, Value> {
 public:
  // If this were defaulted, `side_table{}` would fill the unused storage with zeros.
  constexpr side_table() : absent_() {}
  constexpr explicit side_table(scratch* memory) : values_(memory), absent_() {}

  HEDDLE_INLINE constexpr Value& operator[](Key key) {
    if (key.index() >= values_.size()) [[unlikely]] {
      reach(key.index());
    }
    return values_[key.index()];
  }

  HEDDLE_INLINE constexpr const Value& get(Key key) const {
    return key.index() < values_.size() ? values_[key.index()] : absent_;
  }

  constexpr void clear() { values_.clear(); }

  // Makes room for the keys below `end`.
  constexpr void reserve(Key end) {
    if (end.index() > values_.size()) {
      values_.resize(end.index());
    }
  }

 private:
  // Keys tend to come in order, so it fills a little further than it must.
  HEDDLE_NOINLINE constexpr void reach(std::size_t index) {
    values_.resize(index + index / 4 + 16);
  }

  table_storage<Value> values_;
  Value absent_;
};

}  // namespace heddle
