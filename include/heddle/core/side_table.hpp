// Facts about nodes or symbols, kept outside the host's tree.
#pragma once

#include <concepts>
#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include <heddle/core/handle.hpp>

namespace heddle {

// Maps every key to a value, which is the default until it is written. Sparse keys are hashed
// with Boost's hash, so pointers, integers and types with a `hash_value` all work. A table cannot
// be iterated: no result may depend on the order of addresses. Writing invalidates references.
template <std::regular Key, std::movable Value>
class side_table {
 public:
  constexpr side_table() = default;
  constexpr explicit side_table(scratch* /*unused*/) {}

  constexpr side_table(const side_table& other)
      : hashed_(other.hashed_ != nullptr ? new hash_table(*other.hashed_) : nullptr),
        listed_(other.listed_) {}

  constexpr side_table(side_table&& other) noexcept
      : hashed_(std::exchange(other.hashed_, nullptr)), listed_(std::move(other.listed_)) {}

  constexpr side_table& operator=(side_table other) noexcept {
    std::swap(hashed_, other.hashed_);
    listed_.swap(other.listed_);
    return *this;
  }

  constexpr ~side_table() {
    if (!std::is_constant_evaluated()) {
      delete hashed_;
    }
  }

  constexpr Value& operator[](const Key& key) {
    if (std::is_constant_evaluated()) {
      const std::size_t index = position_of(key);
      return (index < listed_.size() ? listed_[index] : listed_.emplace_back(key, Value{})).second;
    }
    if (hashed_ == nullptr) [[unlikely]] {
      hashed_ = new hash_table;
    }
    return (*hashed_)[key];
  }

  constexpr const Value& get(const Key& key) const {
    if (std::is_constant_evaluated()) {
      const std::size_t index = position_of(key);
      return index < listed_.size() ? listed_[index].second : absent_;
    }
    return hashed_ != nullptr ? find(key) : absent_;
  }

  constexpr void clear() {
    listed_.clear();
    if (hashed_ != nullptr) {
      hashed_->clear();
    }
  }

 private:
  using hash_table = boost::unordered_flat_map<Key, Value>;

  const Value& find(const Key& key) const {
    const auto found = hashed_->find(key);
    return found == hashed_->end() ? absent_ : found->second;
  }

  constexpr std::size_t position_of(const Key& key) const {
    std::size_t index = 0;
    while (index < listed_.size() && listed_[index].first != key) {
      ++index;
    }
    return index;
  }

  // A constant expression cannot hash a pointer, or hold Boost's table, so it searches a list.
  hash_table* hashed_ = nullptr;
  std::vector<std::pair<Key, Value>> listed_;
  Value absent_{};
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
