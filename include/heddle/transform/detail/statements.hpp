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
node_of<Host> block_of(Host& host, std::initializer_list<node_of<Host>> statements) {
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
node_of<Host> take_any(Host& host, node_of<Host> parent, std::size_t slot) {
  return host.child(parent, slot) ? host.take(parent, slot) : node_of<Host>{};
}

template <class Host>
std::vector<node_of<Host>> take_children(Host& host, node_of<Host> parent) {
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
std::vector<node_of<Host>> take_statements(Host& host, node_of<Host> loop, std::size_t slot) {
  const node_of<Host> part = take_any(host, loop, slot);
  if (!part) {
    return {};
  }
  if (host.category(part) == category::group) {
    return take_children(host, part);
  }
  return {is_expression(host.category(part)) ? host.make_statement(part) : part};
}

// A group such as `int a, b;` cannot be written with other statements inside it, so once a pass
// has put some there, its items take its place.
template <class Host>
edit<Host> dissolve_group(const edit_cursor<Host>& at) {
  if (!holds_statement(at.host(), at.parent(), at.slot())) {
    return at.keep();
  }
  return at.splice(take_children(at.host(), at.node()));
}

}  // namespace heddle::detail
