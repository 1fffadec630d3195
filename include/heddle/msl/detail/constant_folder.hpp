// Replaces each constant expression by the value that the reader gave it.
#pragma once

#include <heddle/msl/detail/census_taker.hpp>

namespace heddle::msl::detail {

inline void replace_by_value(ast::module& tree, node_id id, ast::constant_id value) {
  ast::node item = tree[id].with(ast::literal{value});
  item.value = value;
  item.phase = ast::phase::constant;
  item.children = {};
  tree.overwrite(id, item);
}

// A policy for scan, which also notes the operations that the census asks about. It leaves the
// names of constants to `constant_keeper`.
class constant_folder {
 public:
  explicit constant_folder(target& host) : tree_(host.tree()), census_(host) {}

  // Whether it met the name of a constant, or a value that may need one.
  bool has_names() const { return has_names_; }

  HEDDLE_INLINE void enter(any_node /*node*/, const scan_cursor<target>& at) {
    ast::node& item = tree_[at.node()];
    if (item.phase != ast::phase::runtime) {
      if (item.value) {
        return fold(at.node());
      }
      // Metal computes what depends on overrides, so it needs guards and temporaries too.
      item.phase = item.phase == ast::phase::override_ ? ast::phase::runtime : item.phase;
    }
    census_.note_operation(item);
  }

 private:
  HEDDLE_INLINE void fold(node_id id) {
    const ast::node& item = tree_[id];
    const bool is_numeric = tree_[item.type].is_numeric();
    if (item.is<ast::literal>() && is_numeric) {
      return;
    }
    has_names_ = has_names_ || item.is<ast::reference>() || !is_numeric;
    if (!item.is<ast::reference>()) {
      replace_by_value(tree_, id, item.value);
    }
  }

  ast::module& tree_;
  census_taker census_;
  bool has_names_ = false;
};

}  // namespace heddle::msl::detail
