// The ways in which control can leave a statement, after the WGSL specification's behaviour
// analysis. Conditions are not evaluated: `while (true) {}` can reach the next statement.
#pragma once

#include <cstddef>
#include <cstdint>

#include <heddle/core/side_table.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/host/roles.hpp>

namespace heddle {

// A set. It is empty for a statement that never ends.
enum class behaviour : std::uint8_t { none = 0, next = 1, return_ = 2, break_ = 4, continue_ = 8 };

constexpr behaviour operator|(behaviour left, behaviour right) {
  return static_cast<behaviour>(static_cast<unsigned>(left) | static_cast<unsigned>(right));
}

constexpr behaviour operator-(behaviour left, behaviour right) {
  return static_cast<behaviour>(static_cast<unsigned>(left) & ~static_cast<unsigned>(right));
}

// Whether the sets meet.
constexpr bool has(behaviour set, behaviour any_of) {
  return set - any_of != set;
}

// One statement after another. The second counts only if it can be reached.
constexpr behaviour in_sequence(behaviour first, behaviour second) {
  return has(first, behaviour::next) ? (first - behaviour::next) | second : first;
}

// A switch whose clauses together behave as `clauses`.
constexpr behaviour switch_behaviour(behaviour clauses) {
  return has(clauses, behaviour::break_) ? (clauses - behaviour::break_) | behaviour::next
                                         : clauses;
}

// A loop. A test counts as a `break` in the part that it stands before or after.
constexpr behaviour loop_behaviour(behaviour body, behaviour update) {
  const behaviour again = behaviour::next | behaviour::continue_;
  return switch_behaviour((has(body, again) ? body | update : body) - again);
}

// The behaviour of every statement in a subtree. It costs one walk of the statements.
template <roles_tier Host>
class behaviours {
 public:
  using node = node_of<Host>;

  constexpr behaviours(Host& host, node root) : host_(&host) { walk(host, root, recorder{*this}); }
  constexpr explicit behaviours(Host& host) : behaviours(host, host.root()) {}

  // An absent statement, or an expression, goes on to the next. A function has that of its body.
  constexpr behaviour of(node statement) const {
    return !statement || is_expression(host_->category(statement)) ? behaviour::next
                                                                   : table_.get(statement);
  }

 private:
  struct recorder {
    behaviours& owner;

    constexpr step enter(any_node /*node*/, const cursor<Host>& at) const {
      return is_expression(at.host().category(at.node())) ? step::skip : step::descend;
    }

    constexpr void leave(any_node /*node*/, const cursor<Host>& at) const {
      const behaviour result = owner.combine(at.node());
      owner.table_[at.node()] = result;
    }
  };

  constexpr behaviour of_slot(node parent, std::size_t slot) const {
    return of(host_->child(parent, slot));
  }

  constexpr behaviour combine(node statement) const {
    constexpr behaviour test = behaviour::next | behaviour::break_;
    switch (host_->category(statement)) {
      case category::function:
      case category::group:
      case category::block:
      case category::case_clause:
        return of_sequence(statement);
      case category::branch:
        return of_slot(statement, branch_slot::then) | of_slot(statement, branch_slot::otherwise);
      case category::loop: {
        const behaviour entry =
            host_->child(statement, loop_slot::condition) ? test : behaviour::next;
        return loop_behaviour(in_sequence(entry, of_slot(statement, loop_slot::body)),
                              of_slot(statement, loop_slot::update));
      }
      case category::do_while:
        return loop_behaviour(of_slot(statement, do_while_slot::body), test);
      case category::switch_:
        return of_switch(statement);
      case category::return_:
        return behaviour::return_;
      case category::break_:
        return behaviour::break_;
      case category::continue_:
        return behaviour::continue_;
      case category::break_if:
        return test;
      case category::discard:
        return host_->language().discard_terminates ? behaviour::return_ : behaviour::next;
      default:
        return behaviour::next;
    }
  }

  constexpr behaviour of_sequence(node parent) const {
    behaviour result = behaviour::next;
    const auto items = children_of(*host_, parent);
    for (std::size_t slot = 0; slot < items.size(); ++slot) {
      result = in_sequence(result, of(items[slot]));
    }
    return result;
  }

  constexpr behaviour of_switch(node statement) const {
    behaviour result = behaviour::none;
    bool has_default = false;
    const auto items = children_of(*host_, statement);
    for (std::size_t slot = 1; slot < items.size(); ++slot) {
      const node item = items[slot];
      if (!is_a(*host_, item, category::case_clause)) {
        result = in_sequence(result, of(item));
        continue;
      }
      has_default = has_default || host_->is_default_case(item);
      result = host_->language().cases_fall_through
                   ? in_sequence(result | behaviour::next, of(item))
                   : result | of(item);
    }
    return switch_behaviour(has_default ? result : result | behaviour::next);
  }

  Host* host_;
  side_table<node, behaviour> table_{scratch_of(*host_)};
};

}  // namespace heddle
