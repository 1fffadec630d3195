// Where each pointer of an imported module points: a root, and the accesses that lead from it.
#pragma once

#include <algorithm>
#include <vector>

#include <heddle/ast/module.hpp>
#include <heddle/core/side_table.hpp>

namespace heddle::ast::detail::importing {

struct route {
  // A variable or a pointer parameter. Null for a pointer that was stored or returned, which WGSL
  // cannot express anyway.
  symbol_id root{};
  std::vector<node_id> accesses{};  // Members and subscripts, from the root on.
};

// The subscripts in a pointer `let` never change, so they can be evaluated again where it is used.
class pointer_routes {
 public:
  explicit pointer_routes(const module& tree) : tree_(tree) {}

  bool is_pointer(node_id id) const { return tree_.type_of(id).kind == type_kind::pointer; }

  // Takes each declaration before its uses.
  void declare(node_id id) {
    const symbol_id named = tree_[id].as<declaration>().symbol;
    if (tree_[named].kind == symbol_kind::let && is_pointer(tree_.child(id, 0))) {
      lets_[named] = of(tree_.child(id, 0));
    }
  }

  route of(node_id pointer) const {
    std::vector<node_id> accesses;
    node_id part = pointer;
    for (; !tree_[part].is<reference>(); part = tree_.child(part, 0)) {
      if (tree_[part].is_place() && is_pointer(part)) {
        return {};
      }
      if (tree_[part].is<member_access>() || tree_[part].is<index_access>()) {
        accesses.push_back(part);
      } else if (!tree_[part].is<address_of>() && !tree_[part].is<dereference>()) {
        return {};
      }
    }
    const symbol_id named = tree_[part].as<reference>().symbol;
    // Otherwise the pointer is the value of a variable, or is part of a struct's value.
    if (tree_[part].is_place() == is_pointer(part)) {
      return {};
    }
    route found = tree_[named].kind == symbol_kind::let ? lets_.get(named) : route{named};
    found.accesses.insert(found.accesses.end(), accesses.rbegin(), accesses.rend());
    return found;
  }

 private:
  const module& tree_;
  side_table<symbol_id, route> lets_;
};

}  // namespace heddle::ast::detail::importing
