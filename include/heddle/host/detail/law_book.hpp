// What the parts of `check_adapter` share: the nodes of the tree, and a way to state a law.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <heddle/core/diagnostics.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/core/tree.hpp>

namespace heddle::detail {

template <class Host>
struct placed_node {
  node_of<Host> node{};
  node_of<Host> parent{};
  std::size_t slot = 0;
  node_of<Host> function{};    // The one that it is in.
  source_location location{};  // Its own, or else that of the nearest ancestor that has one.
};

template <class Host>
class law_book {
 public:
  law_book(Host& checked, diagnostics& messages) : host(checked), messages_(messages) {}

  Host& host;
  std::vector<placed_node<Host>> nodes;  // Parents first.

  // Returns false if the node is listed already.
  bool add(placed_node<Host> fresh) {
    if (is_in_tree(fresh.node)) {
      return false;
    }
    fresh.location = nearest_location(fresh.node);
    nodes.push_back(fresh);
    positions_[fresh.node] = nodes.size();
    return true;
  }

  bool is_in_tree(node_of<Host> item) const { return positions_.get(item) != 0; }

  // Makes the next message point at a node.
  void look_at(node_of<Host> item) { location_ = nearest_location(item); }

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
    for (current_ = 0; current_ != nodes.size(); ++current_) {
      const placed_node<Host> next = nodes[current_];
      location_ = next.location;
      check(next);
      // Asking also clears the refusal, which the next pass would otherwise be blamed for.
      const bool has_place = refused_edit(host).empty();
      require(has_place || is_broken(), "the tree has a place for each node that it can make");
    }
  }

  // Reports a law where it is first broken. Returns whether it holds here.
  bool require(bool holds, std::string_view law) {
    if (!holds && std::ranges::find(broken_, law) == broken_.end()) {
      broken_.push_back(law);
      diagnostic& error = messages_.error(
          location_, concat("the adapter breaks a law of the ", tier_, " tier: ", law));
      if (location_.line == 0) {
        error.add_note({}, path());
      }
    }
    return holds;
  }

  void warn(std::string_view message) { messages_.report(severity::warning, {}, message); }

 private:
  source_location nearest_location(node_of<Host> item) const {
    const source_location own = location_of(host, item);
    return own.line != 0 ? own : location_;
  }

  std::string path() const {
    std::string slots;
    for (std::size_t at = current_; at != 0; at = positions_.get(nodes[at].parent) - 1) {
      slots.insert(0, concat(' ', nodes[at].slot));
    }
    return slots.empty() ? "at the root"
                         : concat("at the node that these slots lead to from the root:", slots);
  }

  diagnostics& messages_;
  std::size_t current_ = 0;
  std::vector<std::string_view> broken_;
  std::string_view tier_;
  source_location location_;
  side_table<node_of<Host>, std::size_t> positions_;  // One more than the index in `nodes`.
};

}  // namespace heddle::detail
