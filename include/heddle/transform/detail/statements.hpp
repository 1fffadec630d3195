// Small edits of statements that several transforms make.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <vector>

#include <heddle/core/rebuild.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/host/factories.hpp>

namespace heddle::detail {

// A block of those statements that are not null.
template <class Host>
constexpr node_of<Host> block_of(Host& host, std::initializer_list<node_of<Host>> statements) {
  small_stack<node_of<Host>, 8> present;
  for (const node_of<Host> statement : statements) {
    if (statement) {
      present.push(statement);
    }
  }
  return host.make_block(present.from(0));
}

// Detaches what a slot holds, if anything.
template <class Host>
constexpr node_of<Host> take_any(Host& host, node_of<Host> parent, std::size_t slot) {
  return host.child(parent, slot) ? host.take(parent, slot) : node_of<Host>{};
}

template <class Host>
constexpr std::vector<node_of<Host>> take_children(Host& host, node_of<Host> parent) {
  std::vector<node_of<Host>> taken;
  for (std::size_t slot = 0; slot < host.child_count(parent); ++slot) {
    if (const node_of<Host> child = take_any(host, parent, slot)) {
      taken.push_back(child);
    }
  }
  return taken;
}

// Detaches the initialiser or the update of a loop, as statements that can stand in a block.
template <class Host>
constexpr std::vector<node_of<Host>> take_statements(Host& host, node_of<Host> loop,
                                                     std::size_t slot) {
  const node_of<Host> part = take_any(host, loop, slot);
  if (!part) {
    return {};
  }
  if (host.category(part) == category::group) {
    return take_children(host, part);
  }
  return {is_expression(host.category(part)) ? host.make_statement(part) : part};
}

// The branch that continues an else-if chain, or null. In a language without `else if`, that is the
// only statement of the else block.
template <class Host>
constexpr node_of<Host> next_arm(Host& host, node_of<Host> branch) {
  node_of<Host> next = host.child(branch, branch_slot::otherwise);
  if (!host.language().has_else_if && is_a(host, next, category::block) &&
      host.child_count(next) == 1 && !has_annotations(host, next)) {
    next = host.child(next, 0);
  }
  return is_a(host, next, category::branch) ? next : node_of<Host>{};
}

// Whether the cursor's branch continues the chain of an earlier one.
template <class Host>
constexpr bool continues_chain(const cursor<Host>& at) {
  const std::size_t levels = is_a(at.host(), at.parent(), category::block) ? 2 : 1;
  const node_of<Host> earlier =
      at.depth() >= levels ? at.ancestor(at.depth() - levels) : node_of<Host>{};
  return is_a(at.host(), earlier, category::branch) && next_arm(at.host(), earlier) == at.node();
}

}  // namespace heddle::detail
