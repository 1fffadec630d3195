// The laws of the Factories and Instructions tiers. They make new nodes, and edit none.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

#include <heddle/host/detail/law_book.hpp>
#include <heddle/host/instructions.hpp>
#include <heddle/host/typing.hpp>

namespace heddle::detail {

template <class Host>
void check_variable_factories(law_book<Host>& laws, node_of<Host> like) {
  Host& host = laws.host;
  const symbol_of<Host> first = host.make_temporary(like, mutability::assignable);
  const symbol_of<Host> second = host.make_temporary(like, mutability::assignable);
  laws.require(
      first != second && std::string_view(host.name(first)) != std::string_view(host.name(second)),
      "each temporary has a fresh name");
  laws.require(host.storage(first) == storage::local && host.is_mutable(first),
               "an assignable temporary is a mutable local");
  const node_of<Host> use = host.make_reference(first);
  laws.require(is_a(host, use, category::reference) && host.symbol_of(use) == first,
               "make_reference names its symbol");
  if constexpr (compares_types<Host>) {
    laws.require(host.same_type(host.type_of(use), host.type_of(like)),
                 "a temporary has the type of its model");
  }
}

// A node that is held by value changes its handle as it is attached, so these go by category.
template <class Host>
void check_statement_factories(law_book<Host>& laws) {
  Host& host = laws.host;
  const auto holds = [&](node_of<Host> parent, std::size_t slot, category kind) {
    return slot < host.child_count(parent) && is_a(host, host.child(parent, slot), kind);
  };
  const node_of<Host> condition = host.make_not(host.make_boolean(true));
  if (!laws.require(condition && is_expression(host.category(condition)),
                    "make_not makes an expression")) {
    return;
  }
  const category negated = host.category(condition);
  host.make_block(std::array{host.make_block({})});
  if (!refused_edit(host).empty()) {
    laws.warn(
        "the tree has no place for a block among statements, so a pass that needs one will fail; "
        "give it a statement of category::block");
  }
  const node_of<Host> body = host.make_block(
      std::array{host.make_branch(host.make_boolean(true), host.make_block({}), node_of<Host>{})});
  laws.require(is_a(host, body, category::block) && holds(body, 0, category::branch) &&
                   host.child_count(body) == 1,
               "make_block makes a block of its statements");
  const node_of<Host> choice = host.make_branch(condition, body, node_of<Host>{});
  laws.require(is_a(host, choice, category::branch) &&
                   holds(choice, branch_slot::condition, negated) &&
                   holds(choice, branch_slot::then, category::block),
               "make_branch fills the slots of a branch");
  if constexpr (makes_loops<Host>) {
    const node_of<Host> exit = host.make_break();
    laws.require(is_a(host, exit, category::break_), "make_break makes a break");
    const node_of<Host> loop = host.make_loop(host.make_block(std::array{exit}), node_of<Host>{});
    laws.require(is_a(host, loop, category::loop) && holds(loop, loop_slot::body, category::block),
                 "make_loop makes a loop around its body");
  }
}

template <class Host>
void check_factories_laws(law_book<Host>& laws, const placed_node<Host>& at, bool& made_variables) {
  Host& host = laws.host;
  const category kind = host.category(at.node);
  if constexpr (makes_statements<Host> && makes_branches<Host>) {
    if (!at.parent) {
      check_statement_factories(laws);
    }
  }
  if constexpr (makes_variables<Host> && semantics_tier<Host>) {
    if (kind == category::binary && !host.is_constant(at.node) &&
        !std::exchange(made_variables, true)) {
      check_variable_factories(laws, at.node);
    }
  }
  if constexpr (makes_copies<Host> && symbols_tier<Host>) {
    if (kind == category::reference) {
      const node_of<Host> copy = host.make_copy(at.node, {});
      laws.require(copy != at.node && is_a(host, copy, kind) &&
                       host.symbol_of(copy) == host.symbol_of(at.node),
                   "a copy is a new node that means the same");
    }
  }
}

template <class Host>
void check_instructions_laws(law_book<Host>& laws, const placed_node<Host>& at) {
  Host& host = laws.host;
  const category kind = host.category(at.node);
  if (is_expression(kind) && !is_leaf(kind)) {
    laws.require(
        is_a(host, at.parent, category::declaration) || holds_statement(host, at.parent, at.slot),
        "an operand is a reference or a literal");
  }
}

}  // namespace heddle::detail
