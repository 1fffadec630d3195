// The laws of the Editing, Factories and Instructions tiers. Each edit is undone at once.
#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include <heddle/host/detail/law_book.hpp>
#include <heddle/host/instructions.hpp>
#include <heddle/host/typing.hpp>

namespace heddle::detail {

template <class Host>
std::vector<node_of<Host>> current_children(Host& host, node_of<Host> parent) {
  std::vector<node_of<Host>> all(host.child_count(parent));
  for (std::size_t slot = 0; slot < all.size(); ++slot) {
    all[slot] = host.child(parent, slot);
  }
  return all;
}

// An instruction and the declaration of its result are never parted.
template <class Host>
bool is_fixed_slot([[maybe_unused]] Host& host, [[maybe_unused]] node_of<Host> parent) {
  if constexpr (instructions_tier<Host>) {
    return is_a(host, parent, category::declaration);
  } else {
    return false;
  }
}

template <class Host>
void check_splice_laws(law_book<Host>& laws, node_of<Host> parent, slot_range list) {
  Host& host = laws.host;
  const std::vector<node_of<Host>> before = current_children(host, parent);
  std::vector<node_of<Host>> items;
  for (std::size_t slot = list.first; slot < list.first + list.count; ++slot) {
    items.push_back(host.take(parent, slot));
  }
  const std::span<const node_of<Host>> all = items;
  host.splice(parent, list.first, list.count, all.last(list.count - 1));
  if (laws.require(host.child_count(parent) == before.size() - 1, "splice can shorten a list")) {
    host.splice(parent, list.first, 0, all.first(1));
    laws.require(current_children(host, parent) == before,
                 "splice puts nodes in order, at its slot");
  }
}

template <class Host>
void check_editing_laws(law_book<Host>& laws, node_of<Host> parent) {
  Host& host = laws.host;
  const std::vector<node_of<Host>> before = current_children(host, parent);
  if (laws.is_broken() || before.empty() || is_fixed_slot(host, parent)) {
    return;
  }
  for (std::size_t slot = 0; slot < before.size() && !laws.is_broken(); ++slot) {
    if (before[slot] &&
        laws.require(host.take(parent, slot) == before[slot], "take returns the child") &&
        laws.require(host.child_count(parent) == before.size(),
                     "take keeps the other slots in place")) {
      host.put(parent, slot, before[slot]);
      laws.require(host.child(parent, slot) == before[slot], "put attaches what take detached");
    }
  }
  const slot_range list = list_at(host, parent, before.size() - 1);
  if (!laws.is_broken() && list.count != 0) {
    check_splice_laws(laws, parent, list);
  }
}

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

template <class Host>
void check_statement_factories(law_book<Host>& laws) {
  Host& host = laws.host;
  const node_of<Host> condition = host.make_not(host.make_boolean(true));
  laws.require(condition && is_expression(host.category(condition)),
               "make_not makes an expression");
  const node_of<Host> inner = host.make_block({});
  const node_of<Host> body = host.make_block(std::array{inner});
  laws.require(
      is_a(host, body, category::block) && current_children(host, body) == std::vector{inner},
      "make_block makes a block of its statements");
  const node_of<Host> choice = host.make_branch(condition, body, node_of<Host>{});
  laws.require(is_a(host, choice, category::branch) &&
                   current_children(host, choice) == std::vector{condition, body, node_of<Host>{}},
               "make_branch fills the slots of a branch");
  if constexpr (makes_loops<Host>) {
    const node_of<Host> exit = host.make_break();
    laws.require(is_a(host, exit, category::break_), "make_break makes a break");
    const node_of<Host> repeated = host.make_block(std::array{exit});
    const node_of<Host> loop = host.make_loop(repeated, node_of<Host>{});
    laws.require(is_a(host, loop, category::loop) && host.child(loop, loop_slot::body) == repeated,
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
  if (kind > category::reference) {
    laws.require(
        is_a(host, at.parent, category::declaration) || holds_statement(host, at.parent, at.slot),
        "an operand is a reference or a literal");
  }
}

}  // namespace heddle::detail
