// Reads and replaces the statements of a block alike on every kind of tree.
#pragma once

#include <cstddef>
#include <vector>

#include <heddle/host/roles.hpp>
#include <heddle/transform/detail/statements.hpp>

namespace heddle::detail {

// The expression of an expression statement, the only item of a group, or the statement itself.
template <roles_tier Host>
node_of<Host> core_of(Host& host, node_of<Host> statement) {
  const category kind = host.category(statement);
  const bool is_wrapper = kind == category::expression_statement ||
                          (kind == category::group && host.child_count(statement) == 1);
  return is_wrapper ? host.child(statement, 0) : statement;
}

// Replaces each statement of a block for which `expands(statement)` holds by the vector that
// `expand(detached statement)` returns, and then treats those likewise. It splices the block once.
template <class Host, class Expands, class Expand>
void expand_statements(Host& host, node_of<Host> block, Expands expands, Expand expand) {
  using node = node_of<Host>;
  const std::size_t count = host.child_count(block);
  std::size_t first = 0;
  while (first < count && !expands(host.child(block, first))) {
    ++first;
  }
  if (first == count) {
    return;
  }
  std::vector<node> waiting;
  for (std::size_t slot = count; slot-- > first;) {
    waiting.push_back(host.take(block, slot));
  }
  std::vector<node> done;
  while (!waiting.empty()) {
    const node statement = waiting.back();
    waiting.pop_back();
    if (expands(statement)) {
      const std::vector<node> parts = expand(statement);
      waiting.insert(waiting.end(), parts.rbegin(), parts.rend());
    } else {
      done.push_back(statement);
    }
  }
  host.splice(block, first, count - first, done);
}

}  // namespace heddle::detail
