// What the parts of `validate` share: the switches, and a way to report.
#pragma once

#include <cstddef>
#include <utility>

#include <heddle/core/config.hpp>
#include <heddle/core/diagnostics.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/host/category.hpp>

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
  // Some node may be malformed or have two parents, though that check may be switched off.
  bool is_misshapen = false;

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
  HEDDLE_COLD constexpr void report(bool enabled, const cursor<Host>& at,
                                    const Parts&... parts) const {
    if (enabled) {
      messages.error(locate(at), concat(parts...));
    }
  }
};

// A check has `enter` and `leave`, which take a cursor and a category. Most nodes are expressions
// inside expressions, where little can be wrong, and those go only to `visit_operand`. Its `finish`
// comes last. It reports to a list of its own, so that its messages stay together.
template <template <class> class Check, class Host>
struct running_check {
  constexpr explicit running_check(const validation<Host>& shared)
      : state{shared.host, shared.checks, found, shared.whole_tree, shared.malformed},
        check(state) {}

  constexpr void finish(diagnostics& messages) {
    check.finish();
    messages.append(found);
  }

  diagnostics found;
  validation<Host> state;
  Check<Host> check;
};

// Runs checks on the well-formed nodes, and goes below each node only once.
template <class Host, template <class> class... Checks>
class guarded_checks : running_check<Checks, Host>... {
 public:
  constexpr explicit guarded_checks(const validation<Host>& shared)
      : running_check<Checks, Host>(shared)..., shared_(shared), host_(shared.host) {}

  HEDDLE_INLINE constexpr step enter(any_node /*node*/, const cursor<Host>& at) {
    if (shared_.is_misshapen && is_left_out(at.node())) [[unlikely]] {
      return step::skip;
    }
    const category kind = host_.category(at.node());
    if (is_operand(at, kind)) {
      (running_check<Checks, Host>::check.visit_operand(at, kind), ...);
      return is_leaf(kind) ? step::skip : step::descend;
    }
    (running_check<Checks, Host>::check.enter(at, kind), ...);
    return step::descend;
  }

  HEDDLE_INLINE constexpr void leave(any_node /*node*/, const cursor<Host>& at) {
    const category kind = host_.category(at.node());
    if (!is_operand(at, kind)) {
      (running_check<Checks, Host>::check.leave(at, kind), ...);
    }
  }

  constexpr void finish() { (running_check<Checks, Host>::finish(shared_.messages), ...); }

 private:
  // Of an expression, a declaration, or a statement such as `return`.
  HEDDLE_INLINE constexpr bool is_operand(const cursor<Host>& at, category kind) const {
    const node_of<Host> parent = is_expression(kind) ? at.parent() : node_of<Host>{};
    return parent && (holds_only_expressions(host_.category(parent)) ||
                      host_.category(parent) == category::declaration);
  }

  constexpr bool is_left_out(node_of<Host> item) {
    return shared_.malformed.get(item) ||
           (host_.child_count(item) != 0 && std::exchange(entered_[item], true));
  }

  const validation<Host>& shared_;
  Host& host_;
  side_table<node_of<Host>, bool> entered_;
};

template <template <class> class... Checks, class Host>
constexpr void run_checks(const validation<Host>& state, node_of<Host> root) {
  guarded_checks<Host, Checks...> guarded(state);
  walk(state.host, root, guarded);
  guarded.finish();
}

}  // namespace detail

}  // namespace heddle
