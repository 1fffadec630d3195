// Facts about nodes or symbols, kept outside the host's tree.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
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
  Value& operator[](const Key& key) { return values_[key]; }

  const Value& get(const Key& key) const {
    const auto found = values_.find(key);
    return found == values_.end() ? absent_ : found->second;
  }

  void clear() { values_.clear(); }

 private:
  boost::unordered_flat_map<Key, Value> values_;
  Value absent_{};
};

template <dense_key Key, std::movable Value>
class side_table<Key, Value> {
 public:
  constexpr Value& operator[](Key key) {
    if (key.index() >= cells_.size()) [[unlikely]] {
      cells_.resize(std::max({std::size_t{key.index()} + 1, 2 * cells_.size(), first_size}));
    }
    return cells_[key.index()].value;
  }

  constexpr const Value& get(Key key) const {
    return key.index() < cells_.size() ? cells_[key.index()].value : absent_;
  }

  constexpr void clear() { cells_.clear(); }

 private:
  static constexpr std::size_t first_size = 64;

  // The wrapper keeps a table of bool out of std::vector<bool>.
  struct cell {
    Value value;
  };

  std::vector<cell> cells_;
  Value absent_{};
};

}  // namespace heddle
