// All that heddle::walk needs.
#pragma once

#include <cstddef>

#include "class_tree/compiler/program.hpp"

namespace class_tree {

class tree_adapter {
 public:
  using node = class_tree::node*;

  explicit tree_adapter(program& source) : source_(source) {}

  node root() const { return source_.root.get(); }
  static std::size_t child_count(node parent) { return parent->children.size(); }
  static node child(node parent, std::size_t slot) { return parent->children[slot].get(); }

 protected:
  program& source_;
};

}  // namespace class_tree
