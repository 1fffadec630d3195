// Names the nodes of a tree of variants, and owns those that are out of the tree.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <tuple>
#include <type_traits>
#include <vector>

#include <boost/container_hash/hash.hpp>
#include <boost/variant2/variant.hpp>

#include <heddle/core/visit_variant.hpp>

namespace heddle::detail {

// A pointer to a node of any of several sorts.
template <class... Sorts>
class sort_pointer {
 public:
  constexpr sort_pointer() = default;

  template <class Sort>
    requires(std::is_same_v<Sort, Sorts> || ...)
  constexpr sort_pointer(Sort* node) {
    if (node != nullptr) {
      pointer_ = node;
    }
  }

  // Null if the node is of another sort.
  template <class Sort>
  constexpr Sort* as() const {
    const auto* held = boost::variant2::get_if<Sort*>(&pointer_);
    return held != nullptr ? *held : nullptr;
  }

  // Calls `function(pointer)`.
  template <class Function>
  constexpr void visit(Function&& function) const {
    visit_variant(pointer_, function);
  }

  constexpr explicit operator bool() const { return *this != sort_pointer{}; }
  friend constexpr bool operator==(const sort_pointer&, const sort_pointer&) = default;
  friend std::size_t hash_value(const sort_pointer& node) { return hash_value(node.pointer_); }

 private:
  boost::variant2::variant<Sorts*...> pointer_;
};

// Notes each node that it gains or gives up, and at the end deletes those that it still has. No
// edit has to search for a node.
template <class Sort>
class detached_nodes {
 public:
  constexpr detached_nodes() = default;
  detached_nodes(const detached_nodes&) = delete;
  detached_nodes& operator=(const detached_nodes&) = delete;

  constexpr ~detached_nodes() {
    if (!std::is_constant_evaluated()) {
      std::sort(gained_.begin(), gained_.end(), std::less<>{});
      std::sort(given_up_.begin(), given_up_.end(), std::less<>{});
    }
    // A constant expression cannot order pointers, so there each search starts again.
    auto match = gained_.begin();
    for (Sort* const gone : given_up_) {
      match =
          std::find(std::is_constant_evaluated() ? gained_.begin() : match, gained_.end(), gone);
      *match = nullptr;
    }
    for (Sort* const node : gained_) {
      delete node;
    }
  }

  constexpr Sort* gain(Sort* node) { return node == nullptr ? node : gained_.emplace_back(node); }
  constexpr Sort* give_up(Sort* node) {
    return node == nullptr ? node : given_up_.emplace_back(node);
  }

 private:
  std::vector<Sort*> gained_;
  std::vector<Sort*> given_up_;
};

}  // namespace heddle::detail
