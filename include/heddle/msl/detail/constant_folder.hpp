// Replaces each constant expression by its value, and keeps the named constants that are used.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <heddle/msl/detail/lowering.hpp>

namespace heddle::msl::detail {

// A policy for walk. It cuts subtrees off before the walk reaches them.
class constant_folder {
 public:
  constant_folder(target& host, diagnostics& messages)
      : host_(host), tree_(host.tree()), messages_(messages) {}

  void enter(any_node /*node*/, const cursor<target>& at) {
    const ast::node& item = tree_[at.node()];
    if (item.value) {
      fold(at.node(), at.parent());
    } else if (const auto* declared = item.try_as<ast::declaration>()) {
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
    std::vector<node_id> blocks;
    for (const position& place : set_aside_) {
      if (!host_.child(host_.child(place.parent, place.slot), 0)) {
        host_.take(place.parent, place.slot);
        blocks.push_back(place.parent);
      }
    }
    std::sort(blocks.begin(), blocks.end());
    blocks.erase(std::unique(blocks.begin(), blocks.end()), blocks.end());
    for (const node_id block : blocks) {
      if (!tree_[block].is<ast::loop>()) {
        const auto dropped = std::ranges::remove(tree_.children(block), node_id{});
        tree_.splice(block, host_.child_count(block) - dropped.size(), dropped.size(), {});
      }
    }
    host_.prepend(host_.root(), new_tables_);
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
    set_aside_.push_back({at.parent(), at.slot()});
  }

  // A right side that is never evaluated has not been folded or checked either.
  void fold_if_decided(const cursor<target>& at) {
    const ast::constant_id left = tree_[at.child(0)].value;
    if (left && tree_[left].boolean() == tree_[at.node()].is<ast::logical_or>()) {
      host_.overwrite(at.node(), host_.build().constant(left));
    }
  }

  void fold(node_id id, node_id parent) {
    if (const auto* named = tree_[id].try_as<ast::reference>();
        named != nullptr && keeps_name(named->symbol, id)) {
      return;
    }
    ast::node item = tree_[id].with(ast::literal{tree_[id].value});
    item.children = {};
    tree_.overwrite(id, item);
    if (tree_[item.type].kind >= type_kind::array && deserves_table(item, parent)) {
      host_.overwrite(id, host_.make_reference(table_for(id)));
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
      new_tables_.push_back(tree_[tables_[value]].declaration);
    }
    return tables_[value];
  }

  target& host_;
  ast::module& tree_;
  diagnostics& messages_;
  std::int64_t parts_left_ = spare_parts + static_cast<std::int64_t>(tree_.constants.size());
  std::vector<position> set_aside_;
  side_table<ast::constant_id, symbol_id> tables_;
  std::vector<node_id> new_tables_;
};

}  // namespace heddle::msl::detail
