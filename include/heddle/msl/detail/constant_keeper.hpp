// After folding, decides which constants have a name in the output, and removes the statements and
// operands that are left with no use.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

#include <heddle/msl/detail/constant_folder.hpp>
#include <heddle/msl/detail/lowering.hpp>

namespace heddle::msl::detail {

class constant_keeper {
 public:
  constant_keeper(target& host, diagnostics& messages)
      : host_(host), tree_(host.tree()), messages_(messages) {}

  void run(bool has_names) {
    unused_ = std::ranges::count(tree_.symbols, ast::symbol_kind::constant, &ast::symbol::kind);
    walk(host_, dead_code_finder{unused_});
    if (has_names) {
      walk(host_, *this);
    }
    if (unused_ != 0) {
      rebuild(host_, host_.root(), remover{is_used_}, messages_);
    }
    host_.prepend(host_.root(), new_tables_.from(0));
  }

  step enter(const ast::declaration& node) const {
    return tree_[node.symbol].kind == ast::symbol_kind::constant ? step::skip : step::descend;
  }

  step enter(const ast::expression_statement& /*node*/, const cursor<target>& at) const {
    return tree_[at.child(0)].value ? step::skip : step::descend;
  }

  void enter(const ast::reference& node, const cursor<target>& at) {
    if (tree_[at.node()].value && !keeps_name(node.symbol, at.node())) [[unlikely]] {
      replace_by_value(tree_, at.node(), tree_[at.node()].value);
      enter(ast::literal{}, at);
    }
  }

  void enter(const ast::literal& /*node*/, const cursor<target>& at) {
    if (!tree_.type_of(at.node()).is_numeric() && deserves_table(tree_[at.node()], at.parent())) {
      const node_id named = host_.make_reference(table_for(at.node()));
      tree_[named].source_offset = tree_[at.node()].source_offset;
      tree_.overwrite(at.node(), tree_[named]);
    }
  }

 private:
  struct dead_code_finder {
    std::ptrdiff_t& unused;

    void enter(const ast::expression_statement& /*node*/, const cursor<target>& at) const {
      unused += at.host().tree()[at.child(0)].value ? 1 : 0;
    }

    static void enter(const ast::logical_and& /*node*/, const cursor<target>& at) { decide(at); }
    static void enter(const ast::logical_or& /*node*/, const cursor<target>& at) { decide(at); }

    // A right side that is never evaluated has not been folded or checked either.
    static void decide(const cursor<target>& at) {
      if (at.host().is_decided(at.node())) {
        replace_by_value(at.host().tree(), at.node(), at.host().tree()[at.child(0)].value);
      }
    }
  };

  struct remover {
    const side_table<symbol_id, bool>& is_used;

    edit<target> rewrite(const ast::declaration& node, const edit_at& at) const {
      const bool is_constant = at.host().tree()[node.symbol].kind == ast::symbol_kind::constant;
      return is_constant && !is_used.get(node.symbol) ? at.drop() : at.keep();
    }

    static edit<target> rewrite(const ast::expression_statement& /*node*/, const edit_at& at) {
      return at.host().tree()[at.child(0)].value ? at.drop() : at.keep();
    }
  };

  static constexpr std::uint32_t largest_inline_size = 256;
  static constexpr std::uint32_t deepest_inline_type = 8;
  static constexpr std::int64_t spare_parts = 1 << 17;

  // An abstract constant takes the type of its first use. Other uses spell out their own value.
  bool keeps_name(symbol_id constant, node_id use) {
    const node_id declaration = tree_[constant].declaration;
    if (tree_[constant].kind != ast::symbol_kind::constant || !declaration) {
      return false;
    }
    if (!std::exchange(is_used_[constant], true)) {
      --unused_;
      count_parts(use);
      tree_[constant].type = tree_[use].type;
      tree_[constant].value = tree_[use].value;
      tree_[host_.child(declaration, 0)].type = tree_[use].type;
      replace_by_value(tree_, host_.child(declaration, 0), tree_[use].value);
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
  std::int64_t parts_left_ = spare_parts + static_cast<std::int64_t>(tree_.constants.size());
  // The declarations of constants that nothing is known to name, and the constant statements.
  std::ptrdiff_t unused_ = 0;
  side_table<symbol_id, bool> is_used_;
  side_table<ast::constant_id, symbol_id> tables_;
  small_stack<node_id> new_tables_;
};

}  // namespace heddle::msl::detail
