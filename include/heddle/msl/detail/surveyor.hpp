// Finds out which lowerings a module needs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <heddle/msl/detail/counted_loops.hpp>
#include <heddle/msl/detail/lowering.hpp>

namespace heddle::msl::detail {

// The most arms that one `else if` chain keeps.
inline constexpr std::size_t longest_chain = 256;

// A policy for walk.
class surveyor {
 public:
  surveyor(target& host, diagnostics& messages)
      : host_(host), tree_(host.tree()), has_(host.has), messages_(messages) {}

  void enter(any_node /*node*/, const cursor<target>& at) {
    if (at.depth() > deepest_expression) [[unlikely]] {
      has_.needs_flattening |= is_operand(host_, at.ancestor(at.depth() - deepest_expression));
      has_.long_chains |= at.depth() > longest_chain;
    }
    switch (tree_[at.node()].kind()) {
      case ast::kind_of<ast::function>:
        enter_function(tree_[at.node()].as<ast::function>().symbol);
        break;
      case ast::kind_of<ast::declaration>:
      case ast::kind_of<ast::type_declaration>:
        note_name(host_.symbol_of(at.node()));
        break;
      case ast::kind_of<ast::loop>:
        loops_.push_back(at.node());
        break;
      case ast::kind_of<ast::binary>:
        note_operator(tree_[at.node()].as<ast::binary>().operation, at.child(1));
        break;
      case ast::kind_of<ast::compound_assignment>:
        note_operator(tree_[at.node()].as<ast::compound_assignment>().operation, at.child(1));
        [[fallthrough]];
      case ast::kind_of<ast::increment>:
        has_.compound_updates = true;
        [[fallthrough]];
      case ast::kind_of<ast::assignment>:
        note_store(at.child(0));
        break;
      case ast::kind_of<ast::address_of>:
        note_address(at.child(0));
        break;
      case ast::kind_of<ast::intrinsic>:
        note_intrinsic(at);
        break;
      case ast::kind_of<ast::call>:
        if (may_write(host_.symbol_of(at.node()))) {
          note_effect(at);
        }
        break;
      case ast::kind_of<ast::native>:
        note_effect(at);
        break;
      case ast::kind_of<ast::discard>:
        has_effect_[function_] = true;
        break;
      case ast::kind_of<ast::load>:
      case ast::kind_of<ast::store>:
      case ast::kind_of<ast::load_element>:
      case ast::kind_of<ast::store_element>:
        refuse(at.node(), "explicit loads and stores are not supported: run ptr-to-ref first");
        break;
      default:
        break;
    }
  }

  void finish() {
    has_.loops = !loops_.empty();
    for (const node_id loop : loops_) {
      const symbol_id variable = loop_variable(host_, loop);
      if (variable && writes_.get(variable) == 1) {
        host_.counters[variable] = count_loop(host_, loop, variable);
      }
      has_.uncounted_loops |= !is_counted(host_, loop);
      has_.continuing_blocks |= is_a(host_, host_.child(loop, loop_slot::update), category::block);
    }
  }

 private:
  struct name_use {
    symbol_id function{};
    bool is_global = false;
  };

  // Metal takes 256 levels of parentheses, and lowering puts at most three on a level.
  static constexpr std::size_t deepest_expression = 80;

  void enter_function(symbol_id function) {
    function_ = function;
    note_name(function);
    for (const symbol_id parameter : tree_.parameters(function)) {
      note_name(parameter);
    }
  }

  void note_name(symbol_id id) {
    const ast::symbol& named = tree_[id];
    name_use& last = names_[named.name];
    has_.repeated_names |= last.is_global || (last.function == function_ && !named.at_module_scope);
    last = {.function = function_, .is_global = named.at_module_scope};
  }

  void note_operator(binary_operator operation, node_id right) {
    if (operation == binary_operator::divide || operation == binary_operator::remainder) {
      has_.unsigned_divisions |= tree_.type_of(right).scalar == scalar_kind::u32;
    }
  }

  void note_write(const ast::node& place) {
    if (place.is<ast::reference>() &&
        (place.type == ast::i32_type || place.type == ast::u32_type)) {
      ++writes_[place.as<ast::reference>().symbol];
    }
  }

  // Callees come before their callers. One with no body may do anything.
  bool may_write(symbol_id callee) const {
    return has_effect_.get(callee) || !host_.child(tree_[callee].declaration, 0);
  }

  void note_store(node_id id) {
    const ast::node& place = tree_[id];
    note_write(place);
    if (!has_effect_.get(function_)) {
      has_effect_[function_] = place.space != address_space::function ||
                               !tree_[access_root(host_, id)].is<ast::reference>();
    }
    if (place.space == address_space::storage || place.space == address_space::workgroup) {
      has_.composite_stores |= tree_[place.type].kind != type_kind::scalar;
    }
  }

  void note_address(node_id id) {
    const ast::node& place = tree_[id];
    note_write(place);
    // The effect analysis cannot tell a store to this local from one through a caller's pointer.
    has_effect_[function_] |= place.space == address_space::function;
    if (place.is<ast::member_access>()) {
      has_.pointers_to_vector_members |=
          is_packable(tree_[place.type]) && !is_buffer_space(place.space);
    } else if (is_access(host_.category(id)) &&
               tree_.type_of(host_.child(id, 0)).kind == type_kind::vector) {
      refuse(id, "taking the address of a component of a vector is not supported in Metal");
    }
  }

  void note_intrinsic(const cursor<target>& at) {
    const node_id id = at.node();
    const builtin_function function = tree_[id].as<ast::intrinsic>().function;
    if (function < builtin_function::array_length) {
      return;
    }
    if (function == builtin_function::buffer_view ||
        function == builtin_function::buffer_array_view) {
      has_.buffer_views = true;
      has_.needs_flattening |= tree_[tree_.type_of(id).element].has_runtime_size;
    } else if (effect_of(function) >= intrinsic_effect::writes_shared) {
      note_effect(at);
    }
  }

  // Nothing can be reordered with the `f()` of `x = f()`, or with one that a statement holds.
  void note_effect(const cursor<target>& at) {
    has_effect_[function_] = true;
    const node_id parent = at.parent();
    const bool is_plain_store = tree_[parent].is<ast::assignment>() &&
                                tree_[host_.child(parent, 0)].is<ast::reference>() &&
                                tree_[at.ancestor(at.depth() - 2)].is<ast::block>();
    has_.nested_effects |= is_expression(host_.category(parent)) && !is_plain_store;
  }

  [[gnu::noinline]] void refuse(node_id id, const char* message) {
    messages_.error(host_.location(id), message);
  }

  target& host_;
  ast::module& tree_;
  features& has_;
  diagnostics& messages_;
  symbol_id function_{};
  side_table<symbol_id, bool> has_effect_;  // That its callers can see.
  side_table<name_id, name_use> names_;
  std::vector<node_id> loops_;
  side_table<symbol_id, std::uint32_t> writes_;
};

}  // namespace heddle::msl::detail
