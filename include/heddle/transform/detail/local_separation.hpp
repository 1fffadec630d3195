// Separates only the statements and the loop headers that hold certain expressions, for a pass that
// must put statements beside those and should leave the rest of the program as it is.
#pragma once

#include <span>

#include <heddle/transform/separate_expressions.hpp>
#include <heddle/transform/simplify_loop_conditions.hpp>

namespace heddle::detail {

// Afterwards each marked operation is a whole statement, initialiser, returned value or right side
// of `=`, and is in no loop's header. `policy` says what happens to the rest of its statement.
template <class Host>
void separate_marked(Host& host, std::span<const node_of<Host>> functions,
                     const node_marks<Host>& marked, separation policy, diagnostics& messages) {
  loop_simplifier<Host> loops(host, policy, &marked);
  for (const node_of<Host> function : functions) {
    rebuild(host, function, loops, messages);
  }
  statement_separator<Host> statements(host, policy, &marked);
  for (const node_of<Host> function : functions) {
    rebuild(host, function, statements, messages);
  }
}

}  // namespace heddle::detail
