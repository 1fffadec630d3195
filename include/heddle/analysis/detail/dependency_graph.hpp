// The graph of the uniformity analysis. A vertex is a value or a point of control flow, and is
// uniform if it is not a source of variation and all that it depends on is uniform.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <heddle/core/handle.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/host/collectives.hpp>

namespace heddle::detail {

// The null vertex is uniform.
using vertex_id = handle<struct vertex_tag>;

// A place in the host's tree, which only explanations look at.
using site_id = handle<struct site_tag>;

// Two edges are enough for nearly every vertex. One that needs more gets a chain of helpers.
struct vertex {
  std::array<vertex_id, 2> needs{};
  site_id site{};
  variation source{};
};

class dependency_graph {
 public:
  constexpr const vertex& operator[](vertex_id id) const { return vertices_[id]; }
  constexpr vertex_id next_id() const { return vertices_.next_key(); }

  HEDDLE_INLINE constexpr vertex_id add(vertex_id first = {}, vertex_id second = {},
                                        site_id site = {}) {
    return vertices_.add({{first, second}, site});
  }

  constexpr vertex_id add_source(variation amount, site_id site) {
    return vertices_.add({{}, site, amount});
  }

  // A vertex that depends on both, which is new only if neither will do.
  constexpr vertex_id merge(vertex_id first, vertex_id second) {
    if (!first || first == second) {
      return second;
    }
    return second ? add(first, second) : first;
  }

  constexpr void add_edge(vertex_id from, vertex_id to) {
    if (from != to) {
      const vertex_id rest = merge(vertices_[from].needs[1], to);
      vertices_[from].needs[1] = rest;
    }
  }

  // The vertices with sites on a way from `start` to a goal that passes as few of them as any. The
  // goal comes last. There must be such a way.
  template <class IsGoal>
  constexpr std::vector<vertex_id> shortest_path(vertex_id start, IsGoal is_goal) const {
    side_table<std::uint32_t, vertex_id> reached_from;
    // Those that pass no further site are searched first, and the rest in the order of arrival.
    std::vector<vertex_id> near{start};
    std::vector<vertex_id> further;
    for (std::size_t next = 0; !is_goal(near.back());) {
      const vertex_id from = near.back();
      near.pop_back();
      for (const vertex_id to : vertices_[from].needs) {
        if (to && to != start && !reached_from.get(to.index())) {
          reached_from[to.index()] = from;
          (vertices_[to].site ? further : near).push_back(to);
        }
      }
      if (near.empty()) {
        near.push_back(further[next++]);
      }
    }
    std::vector<vertex_id> path{near.back()};
    for (vertex_id at = reached_from.get(path[0].index()); at; at = reached_from.get(at.index())) {
      if (vertices_[at].site) {
        path.push_back(at);
      }
    }
    std::reverse(path.begin(), path.end());
    return path;
  }

  constexpr void clear() { vertices_.clear(); }

 private:
  arena<vertex_id, vertex> vertices_;
};

}  // namespace heddle::detail
