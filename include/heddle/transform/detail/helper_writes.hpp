// Finds the writes that a helper invocation must not make: those to buffers and textures, in the
// functions that a fragment shader with a `discard` can reach.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include <heddle/analysis/call_graph.hpp>
#include <heddle/transform/detail/guarding.hpp>

namespace heddle::detail {

// Whether a place may be in a buffer.
template <class Host>
bool may_be_in_buffer(Host& host, node_of<Host> place) {
  const node_of<Host> root = access_root(host, place);
  if (host.category(root) == category::reference) {
    return host.storage(host.symbol_of(root)) == storage::device;
  }
  if (host.category(root) != category::dereference) {
    return false;
  }
  const address_space space = host.describe_type(host.type_of(host.child(root, 0))).space;
  return space != address_space::function && space != address_space::private_;
}

// A store to a buffer, an atomic operation that writes, or a write to a texture.
template <class Host>
bool is_lasting_write(Host& host, node_of<Host> item) {
  const category kind = host.category(item);
  if (kind != category::intrinsic) {
    return is_update(kind) && may_be_in_buffer(host, host.child(item, 0));
  }
  // A barrier has no operands.
  return host.effect(item) == intrinsic_effect::writes_shared && host.child_count(item) != 0 &&
         !is_call_of(host, item, builtin_function::atomic_load);
}

// Whether an argument is copied back to a buffer when its call returns.
template <class Host>
bool is_copied_to_buffer(Host& host, node_of<Host> call, std::size_t slot) {
  const passing mode = passing_of(host, call, slot);
  return (mode == passing::out || mode == passing::inout) &&
         may_be_in_buffer(host, host.child(call, slot));
}

template <class Host>
bool copies_to_buffer(Host& host, node_of<Host> item) {
  const category kind = host.category(item);
  const bool is_call = kind == category::call || kind == category::intrinsic;
  for (std::size_t slot = 0; is_call && slot < host.child_count(item); ++slot) {
    if (is_copied_to_buffer(host, item, slot)) {
      return true;
    }
  }
  return false;
}

template <class Host>
bool has_lasting_write(Host& host, node_of<Host> root) {
  using enum category;
  return !for_each_node<assignment, compound_assignment, increment, call, intrinsic>(
      host, root, [&](node_of<Host> item) {
        return is_lasting_write(host, item) || copies_to_buffer(host, item) ? step::stop
                                                                            : step::descend;
      });
}

template <class Host>
struct discard_finder {
  side_table<symbol_of<Host>, bool>& has_discard;
  bool found = false;

  void enter(is<category::discard> /*node*/, const cursor<Host>& at) {
    has_discard[at.host().symbol_of(at.function())] = true;
    found = true;
  }
};

// The functions that a fragment shader with a `discard` can reach, callees first.
template <class Host>
std::vector<node_of<Host>> functions_of_helpers(Host& host) {
  using symbol = symbol_of<Host>;
  side_table<symbol, bool> discards;
  discard_finder<Host> finder{discards};
  walk(host, finder);
  if (!finder.found) [[likely]] {
    return {};
  }
  const call_graph<Host> graph(host);
  const std::span<const symbol> order = graph.callees_first();
  for (const symbol function : order) {
    for (const auto& call : graph.callees(function)) {
      const bool inherited = discards.get(call.callee);
      discards[function] = discards.get(function) || inherited;
    }
  }
  side_table<symbol, bool> is_reached;
  std::vector<node_of<Host>> reached;
  for (std::size_t index = order.size(); index-- > 0;) {
    const node_of<Host> function = graph.definition(order[index]);
    if (is_reached.get(order[index]) ||
        (discards.get(order[index]) && host.is_entry_point(function) &&
         host.describe_entry_point(function).stage == shader_stage::fragment)) {
      reached.push_back(function);
      for (const auto& call : graph.callees(order[index])) {
        is_reached[call.callee] = true;
      }
    }
  }
  std::ranges::reverse(reached);
  return reached;
}

// Whether an expression is all of a statement in a list or a body.
template <class Host>
bool is_whole_statement(const cursor<Host>& at) {
  Host& host = at.host();
  if (host.category(at.parent()) != category::expression_statement) {
    return is_statement_slot(host.category(at.parent()), at.slot());
  }
  const node_of<Host> owner = at.ancestor(at.depth() - 2);
  return host.category(owner) != category::loop ||
         host.child(owner, loop_slot::body) == at.parent();
}

// Marks the writes that cannot go inside a branch as they are.
template <class Host>
struct write_marker {
  node_marks<Host>& marked;

  void enter(any_node /*node*/, const cursor<Host>& at) {
    Host& host = at.host();
    if (!is_lasting_write(host, at.node()) && !copies_to_buffer(host, at.node())) {
      return;
    }
    bool is_simple = is_whole_statement(at);
    for (std::size_t slot = 0; is_simple && slot < host.child_count(at.node()); ++slot) {
      is_simple = is_repeatable(host, at.child(slot));
    }
    marked[at.node()] = !is_simple;
  }
};

template <class Host>
struct mask_checker {
  diagnostics& messages;

  // Whether some branch around the node tests `!flag`.
  static bool is_masked(const cursor<Host>& at) {
    Host& host = at.host();
    for (std::size_t level = at.depth(); level-- > 0;) {
      if (host.category(at.ancestor(level)) == category::branch) {
        return is_a(host, host.child(at.ancestor(level), branch_slot::condition), category::unary);
      }
    }
    return false;
  }

  void enter(any_node /*node*/, const cursor<Host>& at) const {
    Host& host = at.host();
    if (copies_to_buffer(host, at.node()) ||
        (is_lasting_write(host, at.node()) && !is_masked(at) &&
         !is_call_of(host, at.node(), builtin_function::atomic_compare_exchange_weak))) {
      messages.error(at.location(), "this write may take effect after a discard");
    }
  }
};

}  // namespace heddle::detail
