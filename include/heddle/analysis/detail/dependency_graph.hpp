// The graph of the uniformity analysis. A vertex is a value or a point of control flow, and is
// uniform if it is not a source of variation and all that it depends on is uniform.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

#include <boost/unordered/unordered_flat_map.hpp>

#include <heddle/core/handle.hpp>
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
  const vertex& operator[](vertex_id id) const { return vertices_[id]; }
  vertex_id next_id() const { return vertices_.next_key(); }

  vertex_id add(vertex_id first = {}, vertex_id second = {}, site_id site = {}) {
    return vertices_.add({{first, second}, site});
  }

  vertex_id add_source(variation amount, site_id site) { return vertices_.add({{}, site, amount}); }

  // A vertex that depends on both, which is new only if neither will do.
  vertex_id merge(vertex_id first, vertex_id second) {
    if (!first || first == second) {
      return second;
    }
    return second ? add(first, second) : first;
  }

  void add_edge(vertex_id from, vertex_id to) {
    if (from != to) {
      const vertex_id rest = merge(vertices_[from].needs[1], to);
      vertices_[from].needs[1] = rest;
    }
  }

  // The vertices with sites on a way from `start` to a goal that passes as few of them as any. The
  // goal comes last. There must be such a way.
  template <class IsGoal>
  std::vector<vertex_id> shortest_path(vertex_id start, IsGoal is_goal) const {
    boost::unordered_flat_map<std::uint32_t, vertex_id> reached_from{{start.index(), {}}};
    std::deque<vertex_id> waiting{start};
    while (!is_goal(waiting.front())) {
      const vertex_id from = waiting.front();
      waiting.pop_front();
      for (const vertex_id to : vertices_[from].needs) {
        if (to && reached_from.try_emplace(to.index(), from).second) {
          vertices_[to].site ? waiting.push_back(to) : waiting.push_front(to);
        }
      }
    }
    std::vector<vertex_id> path{waiting.front()};
    for (vertex_id at = reached_from[path[0].index()]; at; at = reached_from[at.index()]) {
      if (vertices_[at].site) {
        path.push_back(at);
      }
    }
    std::reverse(path.begin(), path.end());
    return path;
  }

  void clear() { vertices_.clear(); }

 private:
  arena<vertex_id, vertex> vertices_;
};

}  // namespace heddle::detail
