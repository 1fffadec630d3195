// What the parts of `validate` share: the switches, and a way to report.
#pragma once

#include <cstddef>
#include <utility>

#include <heddle/core/diagnostics.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/core/walk.hpp>

namespace heddle {

struct validate_checks {
  bool single_parent = true;        // No node has two parents or is its own ancestor.
  bool null_children = true;        // Only an optional slot is null.
  bool child_counts = true;         // Each node has the slots of its kind.
  bool placement = true;            // Operands are expressions, clauses are in switches, and so on.
  bool references = true;           // Each reference and call names a symbol in scope.
  bool redeclarations = true;       // No symbol is declared twice.
  bool captured_names = true;       // Printing the tree would not change what a name means.
  bool structures = true;           // The same three checks for structs and interface blocks.
  bool single_declarators = false;  // There is no `int a, b;`.
  bool calls = true;                // Arguments match parameters.
  bool operators = true;            // An operator fits its node.
  bool assignments = true;          // The target is a writable place, of the type of the value.
  bool conditions = true;           // Conditions are boolean.
  bool returns = true;              // A return matches its function.
  bool jumps = true;                // `break` and `continue` have a target.
  bool cases = true;                // Case values are distinct.
  bool types = true;                // The type of each node follows from its operands.
  bool use_lists = true;            // An IR's lists of uses are those in its tree.

  // Typing needs a tree whose nodes have their operands.
  constexpr bool are_safe_to_type() const {
    return single_parent && null_children && child_counts && placement;
  }
};

namespace detail {

template <class Host>
struct validation {
  using node = node_of<Host>;

  Host& host;
  const validate_checks& checks;
  diagnostics& messages;
  // What is declared outside a subtree is taken on trust.
  bool whole_tree = true;
  // Nodes that later checks leave out, because their slots are not what their kind promises.
  side_table<node, bool> malformed{};

  // A node that a pass made may have no location, so this takes that of the nearest ancestor.
  constexpr source_location locate(const cursor<Host>& at) const {
    constexpr std::size_t reach = 64;
    for (std::size_t up = 0; up <= at.depth() && up < reach; ++up) {
      const source_location where = location_of(host, at.ancestor(at.depth() - up));
      if (where.line != 0) {
        return where;
      }
    }
    return {};
  }

  template <class... Parts>
  constexpr void report(bool enabled, const cursor<Host>& at, const Parts&... parts) const {
    if (enabled) {
      messages.error(locate(at), concat(parts...));
    }
  }
};

// Runs a check on the well-formed nodes, and goes below each node only once.
template <class Host, class Check>
struct guarded_check {
  const validation<Host>& state;
  Check check;
  side_table<node_of<Host>, bool> entered{};

  constexpr step enter(any_node /*node*/, const cursor<Host>& at) {
    if (state.malformed.get(at.node()) ||
        (state.host.child_count(at.node()) != 0 && std::exchange(entered[at.node()], true))) {
      return step::skip;
    }
    check.enter(at);
    return step::descend;
  }

  constexpr void leave(any_node /*node*/, const cursor<Host>& at) { check.leave(at); }
};

template <template <class> class Check, class Host>
constexpr void run_check(const validation<Host>& state, node_of<Host> root) {
  guarded_check<Host, Check<Host>> guarded{state, Check<Host>(state)};
  walk(state.host, root, guarded);
  if constexpr (requires { guarded.check.finish(); }) {
    guarded.check.finish();
  }
}

}  // namespace detail

}  // namespace heddle
