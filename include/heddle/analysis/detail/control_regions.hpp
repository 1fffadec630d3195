// Tells a walk whether one point dominates another: whether control must pass the first to reach
// the second. The walk opens a region wherever control may skip what follows, as in the arm of a
// branch. An earlier point then dominates the present one for as long as its region is open.
#pragma once

#include <cstdint>

#include <heddle/core/small_stack.hpp>

namespace heddle::detail {

class control_regions {
 public:
  // The default is never open.
  struct region {
    std::uint32_t depth = 0;
    std::uint32_t number = 0;
  };

  control_regions() { open(); }

  void open() { open_.push(++count_); }
  void close() { open_.pop(); }

  // Closes the innermost region, and opens its sibling.
  void renew() { open_.top() = ++count_; }

  region current() const { return {static_cast<std::uint32_t>(open_.size() - 1), open_.top()}; }

  bool is_open(region earlier) const {
    return earlier.depth < open_.size() && open_[earlier.depth] == earlier.number;
  }

 private:
  small_stack<std::uint32_t> open_;
  std::uint32_t count_ = 0;
};

}  // namespace heddle::detail
