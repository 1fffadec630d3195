// Fills in `target::census`, in the one walk that meets every node.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>

#include <heddle/core/walk.hpp>
#include <heddle/msl/target.hpp>

namespace heddle::msl::detail {

class census_taker {
 public:
  explicit census_taker(target& host) : host_(host), tree_(host.tree()), found_(host.census) {}

  HEDDLE_INLINE void note(const cursor<target>& at) {
    const ast::node& item = tree_[at.node()];
    found_.kinds |= std::uint64_t{1} << item.kind();
    if (at.depth() > deepest_expression) [[unlikely]] {
      const category above = host_.category(at.ancestor(at.depth() - deepest_expression));
      found_.deep_expressions |= is_expression(above) && !is_update(above);
      found_.long_chains |= at.depth() > longest_chain;
    }
    switch (item.kind()) {
      case ast::kind_of<ast::function>:
        return note_function(item.as<ast::function>().symbol);
      case ast::kind_of<ast::declaration>:
        return note_name(item.as<ast::declaration>().symbol);
      case ast::kind_of<ast::type_declaration>:
        return note_name(item.as<ast::type_declaration>().symbol);
      case ast::kind_of<ast::binary>:
        return note_operator(item.as<ast::binary>().operation, at.node());
      case ast::kind_of<ast::compound_assignment>:
        note_operator(item.as<ast::compound_assignment>().operation, at.child(0));
        [[fallthrough]];
      case ast::kind_of<ast::increment>:
      case ast::kind_of<ast::assignment>:
        return note_store(tree_[at.child(0)]);
      case ast::kind_of<ast::intrinsic>:
        return may_write(effect_of(item.as<ast::intrinsic>().function)) ? note_call(at) : void();
      case ast::kind_of<ast::call>:
      case ast::kind_of<ast::native>:
        return note_call(at);
      default:
        return;
    }
  }

 private:
  // Metal takes 256 levels of parentheses, and lowering puts at most three on a level.
  static constexpr std::size_t deepest_expression = 80;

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

  void note_operator(binary_operator operation, node_id result) {
    if (operation == binary_operator::divide || operation == binary_operator::remainder) {
      found_.unsigned_divisions |= host_.scalar_of(result) == scalar_kind::u32;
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
