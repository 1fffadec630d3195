// Moves parts of expressions into statements with temporaries.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <heddle/core/handle.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/host/factories.hpp>
#include <heddle/host/semantics.hpp>
#include <heddle/transform/detail/statements.hpp>

namespace heddle::detail {

// Detached statements that run in order. They are linked, so joining two runs costs nothing.
struct statement_run {
  using link = handle<statement_run>;

  link first{};
  link last{};

  constexpr bool empty() const { return !first; }
};

template <class Host>
class hoister {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  constexpr explicit hoister(Host& host) : host_(host) {}

  constexpr void append(statement_run& run, statement_run more) {
    if (more.empty()) {
      return;
    }
    (run.empty() ? run.first : links_[run.last].next) = more.first;
    run.last = more.last;
  }

  constexpr void append(statement_run& run, node statement) {
    const statement_run::link added = links_.add({statement, {}});
    append(run, {added, added});
  }

  // The view lasts until the next call.
  constexpr std::span<const node> list(statement_run run) {
    listed_.clear();
    for (statement_run::link at = run.first; at; at = links_[at].next) {
      listed_.push_back(links_[at].statement);
    }
    return listed_;
  }

  constexpr node block(statement_run run) { return host_.make_block(list(run)); }

  constexpr symbol temporary(node like, mutability use) {
    const symbol made = host_.make_temporary(like, use);
    is_temporary_[made] = true;
    return made;
  }

  constexpr symbol flag() {
    const symbol made = host_.make_flag();
    is_temporary_[made] = true;
    return made;
  }

  // Declares a new temporary with a detached value, and returns a reference to it.
  constexpr node keep(statement_run& run, node value) {
    const symbol made = temporary(value, mutability::fixed);
    append(run, host_.make_declaration(made, value));
    return host_.make_reference(made);
  }

  constexpr void assign(statement_run& run, symbol variable, node value) {
    append(run, host_.make_assignment(host_.make_reference(variable), value));
  }

  // Whether an expression has the same value wherever it is evaluated.
  constexpr bool is_stable(node expression) const {
    if (host_.is_constant(expression)) {
      return true;
    }
    if (host_.category(expression) != category::reference) {
      return false;
    }
    const symbol named = host_.symbol_of(expression);
    return !host_.is_mutable(named) || is_temporary_.get(named);
  }

  // Evaluates an operand now. If it cannot be copied, only its subscripts are.
  constexpr void hoist_operand(statement_run& run, node parent, std::size_t slot) {
    if (host_.is_copyable(host_.child(parent, slot))) {
      copy(run, parent, slot);
    } else {
      hoist_subscripts(run, parent, slot);
    }
  }

  // Fixes which place an operand designates, without reading it.
  constexpr void hoist_subscripts(statement_run& run, node parent, std::size_t slot) {
    small_stack<node, 8> subscripted;
    node part = host_.child(parent, slot);
    for (; is_access(host_.category(part)); part = host_.child(parent, slot)) {
      if (host_.category(part) == category::index) {
        subscripted.push(part);
      }
      parent = part;
      slot = 0;
    }
    if (host_.category(part) == category::dereference) {
      copy(run, part, 0);
    } else if (host_.category(part) != category::reference && host_.is_copyable(part)) {
      copy(run, parent, slot);
    }
    while (!subscripted.empty()) {
      copy(run, subscripted.pop(), 1);
    }
  }

  // Given an else-if chain and the statements that each of its conditions needs, places those so
  // that each runs only if the conditions before it fail. Returns what must run before the chain.
  constexpr statement_run place_conditions(node head, std::span<const statement_run> needs) {
    std::size_t later = 0;
    std::size_t count = 1;
    for (std::size_t arm = 1; arm < needs.size(); ++arm) {
      if (!needs[arm].empty()) {
        ++later;
        count = arm + 1;
      }
    }
    if (later > most_nested_arms) {
      return evaluate_conditions_first(head, needs.first(count));
    }
    for (statement_run run : needs.subspan(1, count - 1)) {
      head = run.empty() ? next_arm(host_, head) : prepend_to_else(head, run);
    }
    return needs.front();
  }

 private:
  // Nesting reads best, but WGSL allows only 127 levels.
  static constexpr std::size_t most_nested_arms = 4;

  struct entry {
    node statement{};
    statement_run::link next{};
  };

  constexpr void copy(statement_run& run, node parent, std::size_t slot) {
    if (!is_stable(host_.child(parent, slot))) {
      host_.put(parent, slot, keep(run, host_.take(parent, slot)));
    }
  }

  // Returns the branch that follows in the chain, which is then last in a block.
  constexpr node prepend_to_else(node branch, statement_run run) {
    if (is_a(host_, host_.child(branch, branch_slot::otherwise), category::block)) {
      host_.splice(host_.child(branch, branch_slot::otherwise), 0, 0, list(run));
    } else {
      append(run, host_.take(branch, branch_slot::otherwise));
      host_.put(branch, branch_slot::otherwise, block(run));
    }
    const node otherwise = host_.child(branch, branch_slot::otherwise);
    return host_.child(otherwise, host_.child_count(otherwise) - 1);
  }

  // Gives each arm a flag that says whether its condition or an earlier one held.
  constexpr statement_run evaluate_conditions_first(node arm,
                                                    std::span<const statement_run> needs) {
    statement_run run;
    symbol earlier{};
    for (statement_run own : needs) {
      const symbol held = flag();
      const node condition = host_.take(arm, branch_slot::condition);
      if (earlier) {
        append(run, host_.make_declaration(held, host_.make_reference(earlier)));
        assign(own, held, condition);
        const node undecided = host_.make_not(host_.make_reference(held));
        append(run, host_.make_branch(undecided, block(own), node{}));
      } else {
        run = own;
        append(run, host_.make_declaration(held, condition));
      }
      host_.put(arm, branch_slot::condition, host_.make_reference(held));
      arm = next_arm(host_, arm);
      earlier = held;
    }
    return run;
  }

  Host& host_;
  arena<statement_run::link, entry> links_;
  std::vector<node> listed_;
  side_table<symbol, bool> is_temporary_;
};

}  // namespace heddle::detail
