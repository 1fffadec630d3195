// A graph of the places that can hold a pointer, which finds the longest-lived one that each feeds.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include <heddle/core/handle.hpp>

namespace heddle::detail {

class pointer_flow {
 public:
  using cell = handle<struct pointer_cell_tag>;
  using lifetime = std::uint32_t;  // A smaller one is longer.

  static constexpr lifetime for_ever = 0;

  // The cell for what is stored out of sight.
  constexpr cell anywhere() const { return anywhere_; }

  constexpr cell add(lifetime own) {
    const cell made = cells_.add({own});
    unsolved_.emplace_back(own, made);
    return made;
  }

  // What `source` holds may be copied into `target`, which may be null. Neither is solved yet.
  constexpr void connect(cell source, cell target) {
    if (target) {
      cells_[target].first_source = edges_.add({source, cells_[target].first_source});
    }
  }

  // Solves the cells added since the last time, starting from those that live longest.
  constexpr void solve() {
    spread(anywhere_);
    std::sort(unsolved_.begin(), unsolved_.end());
    for (const auto& [own, start] : unsolved_) {
      spread(start);
    }
    unsolved_.clear();
  }

  constexpr lifetime reach(cell solved) const { return cells_[solved].reach; }

 private:
  using edge_id = handle<struct pointer_edge_tag>;

  struct state {
    lifetime reach = for_ever;
    edge_id first_source{};
  };

  struct edge {
    cell source{};
    edge_id next{};
  };

  // Each edge is followed once, by the longest-lived cell that gets to it.
  constexpr void spread(cell start) {
    waiting_.push_back(start);
    while (!waiting_.empty()) {
      state& target = cells_[waiting_.back()];
      waiting_.pop_back();
      for (edge_id id = std::exchange(target.first_source, {}); id; id = edges_[id].next) {
        state& source = cells_[edges_[id].source];
        source.reach = std::min(source.reach, target.reach);
        if (source.reach == target.reach) {
          waiting_.push_back(edges_[id].source);
        }
      }
    }
  }

  arena<cell, state> cells_;
  arena<edge_id, edge> edges_;
  cell anywhere_ = cells_.add({});
  std::vector<std::pair<lifetime, cell>> unsolved_;
  std::vector<cell> waiting_;
};

}  // namespace heddle::detail
