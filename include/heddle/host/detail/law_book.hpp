// What the parts of `check_adapter` share: the nodes of the tree, and a way to state a law.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

#include <heddle/core/diagnostics.hpp>
#include <heddle/core/tree.hpp>

namespace heddle::detail {

template <class Host>
struct placed_node {
  node_of<Host> node{};
  node_of<Host> parent{};
  std::size_t slot = 0;
};

template <class Host>
class law_book {
 public:
  law_book(Host& checked, diagnostics& messages) : host(checked), messages_(messages) {}

  Host& host;
  std::vector<placed_node<Host>> nodes;  // Parents first.

  bool is_broken() const { return !broken_.empty(); }

  // Calls `check(node)` for each node. A tier relies on those before it, so none runs after a
  // fault.
  template <class Check>
  void for_each(std::string_view tier, Check check) {
    if (is_broken()) {
      return;
    }
    tier_ = tier;
    // The list grows while the Tree tier is checked.
    for (std::size_t done = 0; done != nodes.size();) {
      const placed_node<Host> next = nodes[done++];
      subject_ = next.node;
      check(next);
    }
  }

  // Reports a law where it is first broken. Returns whether it holds here.
  bool require(bool holds, std::string_view law) {
    if (!holds && std::ranges::find(broken_, law) == broken_.end()) {
      broken_.push_back(law);
      messages_.error(location_of(host, subject_),
                      concat("the adapter breaks a law of the ", tier_, " tier: ", law));
    }
    return holds;
  }

 private:
  diagnostics& messages_;
  std::vector<std::string_view> broken_;
  std::string_view tier_;
  node_of<Host> subject_{};
};

}  // namespace heddle::detail
