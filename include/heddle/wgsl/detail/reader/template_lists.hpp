// WGSL's discovery of template lists: a `<` after a name starts one if a `>` follows at the same
// depth of brackets, with nothing between them that ends an expression.
#pragma once

#include <cstdint>
#include <limits>

#include <heddle/core/config.hpp>
#include <heddle/wgsl/detail/reader/workspace.hpp>

namespace heddle::wgsl::detail::parsing {

// Only differences in depth matter, so brackets need not match.
class template_lists {
 public:
  explicit template_lists(candidate_stack& hidden) : hidden_(hidden) {}

  void open_bracket() { ++depth_; }

  HEDDLE_INLINE void close_bracket() {
    drop_candidates_at_this_depth();
    --depth_;
  }

  HEDDLE_INLINE void add_candidate(std::uint32_t token) {
    if (has_candidate()) {
      hidden_.push(template_candidate(last_));
    }
    last_ = {token, depth_};
  }

  bool can_close() const { return last_.depth == depth_; }

  // Returns the index of the `<`.
  HEDDLE_INLINE std::uint32_t close() {
    const std::uint32_t opener = last_.token;
    last_ = none;
    if (!hidden_.empty()) {
      last_ = hidden_.pop();
    }
    return opener;
  }

  HEDDLE_INLINE void drop_candidates_at_this_depth() {
    while (can_close()) {
      close();
    }
  }

  HEDDLE_INLINE void end_expression() {
    if (has_candidate()) {
      last_ = none;
      hidden_.clear();
    }
  }

 private:
  static constexpr template_candidate none{0, std::numeric_limits<std::int64_t>::max()};

  bool has_candidate() const { return last_.token != none.token; }

  template_candidate last_ = none;
  candidate_stack& hidden_;  // The candidates before the last.
  std::int64_t depth_ = 0;
};

}  // namespace heddle::wgsl::detail::parsing
