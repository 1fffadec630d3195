// Replaces each constant expression by the value that the reader gave it, and keeps the named
// constants that are used. The same walk takes the census.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include <heddle/msl/detail/census_taker.hpp>
#include <heddle/msl/detail/lowering.hpp>

namespace heddle::msl::detail {

// A policy for walk. It cuts subtrees off before the walk reaches them.
class constant_folder {
 public:
  constant_folder(target& host, diagnostics& messages)
      : host_(host), tree_(host.tree()), messages_(messages) {}

  HEDDLE_INLINE void enter(any_node /*node*/, const cursor<target>& at) {
    ast::node& item = tree_[at.node()];
    if (item.phase != ast::phase::runtime) {
      // Metal computes what depends on overrides, so it needs guards and temporaries too.
      item.phase = item.phase == ast::phase::override_ ? ast::phase::runtime : item.phase;
      if (item.value && !(item.is<ast::literal>() && tree_[item.type].is_numeric())) {
        fold(at.node(), at.parent());
        return;
      }
    }
    census_.note(at);
    if (const auto* declared = item.try_as<ast::declaration>()) {
      if (tree_[declared->symbol].kind == ast::symbol_kind::constant) {
        set_aside(at);
      }
    } else if (item.is<ast::expression_statement>() && tree_[at.child(0)].value) {
      set_aside(at);
    } else if (item.is<ast::logical_and>() || item.is<ast::logical_or>()) {
      fold_if_decided(at);
    }
  }

  // Removes the statements that were set aside and never needed.
  void finish() {
    small_stack<node_id> blocks;
    for (const position& place : set_aside_) {
      if (!host_.child(host_.child(place.parent, place.slot), 0)) {
        host_.take(place.parent, place.slot);
        blocks.push(place.parent);
      }
    }
    std::sort(blocks.begin(), blocks.end());
    for (const node_id block :
         std::span(blocks.begin(), std::unique(blocks.begin(), blocks.end()))) {
      if (!tree_[block].is<ast::loop>()) {
        const std::size_t dropped = std::ranges::remove(tree_.children(block), node_id{}).size();
        host_.splice(block, host_.child_count(block) - dropped, dropped, {});
      }
    }
    host_.prepend(host_.root(), new_tables_.from(0));
  }

 private:
  struct position {
    node_id parent;
    std::size_t slot;
  };

  static constexpr std::uint32_t largest_inline_size = 256;
  static constexpr std::uint32_t deepest_inline_type = 8;
  static constexpr std::int64_t spare_parts = 1 << 17;

  void set_aside(const cursor<target>& at) {
    host_.take(at.node(), 0);
    set_aside_.push({at.parent(), at.slot()});
  }

  // A right side that is never evaluated has not been folded or checked either.
  void fold_if_decided(const cursor<target>& at) {
    const ast::constant_id left = tree_[at.child(0)].value;
    if (left && tree_[left].boolean() == tree_[at.node()].is<ast::logical_or>()) {
      overwrite(at.node(), host_.build().constant(left));
    }
  }

  // The walk has yet to read the node's children, so they can be cut off.
  void overwrite(node_id id, node_id replacement) {
    tree_[replacement].source_offset = tree_[id].source_offset;
    tree_.overwrite(id, tree_[replacement]);
  }

  void fold(node_id id, node_id parent) {
    if (const auto* named = tree_[id].try_as<ast::reference>();
        named != nullptr && keeps_name(named->symbol, id)) {
      return;
    }
    ast::node item = tree_[id].with(ast::literal{tree_[id].value});
    item.children = {};
    tree_.overwrite(id, item);
    if (!tree_[item.type].is_numeric() && deserves_table(item, parent)) {
      overwrite(id, host_.make_reference(table_for(id)));
    }
  }

  // An abstract constant takes the type of its first use. Other uses spell out their own value.
  bool keeps_name(symbol_id constant, node_id use) {
    const node_id declaration = tree_[constant].declaration;
    if (tree_[constant].kind != ast::symbol_kind::constant || !declaration) {
      return false;
    }
    if (!host_.child(declaration, 0)) {
      count_parts(use);
      tree_[constant].type = tree_[use].type;
      tree_[constant].value = tree_[use].value;
      host_.put(declaration, 0, host_.build().constant(tree_[use].value));
    }
    return tree_[constant].type == tree_[use].type;
  }

  // In constant memory it is written once, and is not copied to the stack to be indexed.
  bool deserves_table(const ast::node& item, node_id parent) const {
    const ast::type& held = tree_[item.type];
    return tree_[item.value].part_count != 0 &&
           (tree_[parent].is<ast::index_access>() || held.size > largest_inline_size ||
            held.depth > deepest_inline_type);
  }

  // Constants share their parts and Metal's cannot, so a few lines can describe gigabytes of text.
  void count_parts(node_id use) {
    small_stack<ast::constant_id> open;
    open.push(tree_[use].value);
    while (!open.empty() && parts_left_ >= 0) {
      const ast::constant_id whole = open.pop();
      const ast::type& held = tree_[tree_[whole].type];
      const std::span<const ast::constant_id> parts = tree_.constants.stored_parts(whole);
      const std::size_t count =
          held.is_numeric() || parts.empty() ? 0 : tree_.types.part_count(tree_[whole].type);
      parts_left_ -= static_cast<std::int64_t>(count);
      for (std::size_t index = 0; index < count; ++index) {
        open.push(parts[parts.size() == 1 ? 0 : index]);
      }
      if (parts_left_ < 0) {
        messages_.error(host_.location(use),
                        concat("this constant is too large to write out: the limit is ",
                               spare_parts, " elements and members that only repeat others"));
      }
    }
  }

  symbol_id table_for(node_id use) {
    const ast::constant_id value = tree_[use].value;
    if (!tables_.get(value)) {
      count_parts(use);
      tables_[value] = host_.add_global(
          {.kind = ast::symbol_kind::constant, .type = tree_[value].type, .value = value}, "table",
          host_.build().constant(value));
      new_tables_.push(tree_[tables_[value]].declaration);
    }
    return tables_[value];
  }

  target& host_;
  ast::module& tree_;
  diagnostics& messages_;
  census_taker census_{host_};
  std::int64_t parts_left_ = spare_parts + static_cast<std::int64_t>(tree_.constants.size());
  small_stack<position, 64> set_aside_;
  side_table<ast::constant_id, symbol_id> tables_;
  small_stack<node_id> new_tables_;
};

}  // namespace heddle::msl::detail
