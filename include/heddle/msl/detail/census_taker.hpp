// Fills in `target::census`.
#pragma once

#include <cstddef>
#include <utility>

#include <heddle/core/walk.hpp>
#include <heddle/msl/target.hpp>

namespace heddle::msl::detail {

// A policy for walk. The operations are noted apart, since they need no order.
class census_taker {
 public:
  explicit census_taker(target& host) : host_(host), tree_(host.tree()), found_(host.census) {}

  void run() {
    walk(host_, *this);
    static_assert(sweep_index<node_id>::shallow_depth <= deepest_expression);
    if (!tree_.sweeps.was_shallow()) {
      walk(host_, depth_gauge{found_});
    }
  }

  HEDDLE_INLINE void note_operation(const ast::node& item) {
    if (const auto* operation = item.try_as<ast::binary>()) {
      note_operator(operation->operation, item);
    } else if (is_update(ast::detail::category_of_kind[item.kind()])) {
      const ast::node& place = tree_[tree_.child_lists.at(item.children.first)];
      note_store(place);
      if (const auto* update = item.try_as<ast::compound_assignment>()) {
        note_operator(update->operation, place);
      }
    }
  }

  void enter(const ast::function& node) { note_function(node.symbol); }
  void enter(const ast::loop& /*node*/) { found_.loops = true; }
  void enter(const ast::declaration& node) { note_name(node.symbol); }
  void enter(const ast::type_declaration& node) { note_name(node.symbol); }
  void enter(const ast::call& /*node*/, const cursor<target>& at) { note_call(at); }
  void enter(const ast::native& /*node*/, const cursor<target>& at) { note_call(at); }

  void enter(const ast::intrinsic& node, const cursor<target>& at) {
    if (may_write(effect_of(node.function))) {
      note_call(at);
    }
  }

 private:
  // Metal takes 256 levels of parentheses, and lowering puts at most three on a level.
  static constexpr std::size_t deepest_expression = 80;

  struct depth_gauge {
    module_census& found;

    void enter(any_node /*node*/, const cursor<target>& at) const {
      if (at.depth() > deepest_expression) {
        const category above = at.host().category(at.ancestor(at.depth() - deepest_expression));
        found.deep_expressions |= is_expression(above) && !is_update(above);
        found.long_chains |= at.depth() > longest_chain;
      }
    }
  };

  void note_function(symbol_id function) {
    function_ = function;
    note_name(function);
    for (const symbol_id parameter : tree_.parameters(function)) {
      note_name(parameter);
    }
  }

  void note_name(symbol_id id) {
    const ast::symbol& named = tree_[id];
    const name_use last =
        std::exchange(host_.name_uses[named.name], {function_, named.at_module_scope});
    found_.repeated_names |=
        last.is_global || (last.function == function_ && !named.at_module_scope);
  }

  void note_operator(binary_operator operation, const ast::node& result) {
    if (operation == binary_operator::divide || operation == binary_operator::remainder) {
      found_.unsigned_divisions |= tree_[result.type].scalar == scalar_kind::u32;
    }
  }

  void note_store(const ast::node& place) {
    if (place.space == address_space::storage || place.space == address_space::workgroup) {
      found_.composite_stores |= tree_[place.type].kind != type_kind::scalar;
    }
  }

  // Nothing can be reordered with the `f()` of `x = f()`, or with one that a statement holds.
  void note_call(const cursor<target>& at) {
    const node_id parent = at.parent();
    const bool is_plain_store = tree_[parent].is<ast::assignment>() &&
                                tree_[host_.child(parent, 0)].is<ast::reference>() &&
                                tree_[at.ancestor(at.depth() - 2)].is<ast::block>();
    if (is_expression(host_.category(parent)) && !is_plain_store) {
      host_.nested_calls.push_back(at.node());
    }
  }

  target& host_;
  const ast::module& tree_;
  module_census& found_;
  symbol_id function_{};
};

}  // namespace heddle::msl::detail
