// The checks that need only categories: where each node stands, and where jumps go.
#pragma once

#include <cstddef>

#include <heddle/analysis/detail/validation.hpp>
#include <heddle/host/roles.hpp>

namespace heddle::detail {

template <class Host>
class flow_check {
 public:
  constexpr explicit flow_check(const validation<Host>& state) : state_(state), host_(state.host) {
    targets_.push({!state.whole_tree, !state.whole_tree});
  }

  constexpr void enter(const cursor<Host>& at, category kind) {
    if (at.parent() && !may_stand(at, kind)) {
      state_.report(state_.checks.placement, at, "this ", name_of(kind), " cannot stand in slot ",
                    at.slot(), " of its ", name_of(host_.category(at.parent())));
    }
    targets_.push(targets_in(at, kind));
    check_jump(at, kind);
    if (kind == category::group) {
      check_declarators(at);
    } else if (kind == category::switch_) {
      check_defaults(at);
    }
  }

  constexpr void leave(const cursor<Host>& /*at*/, category /*kind*/) { targets_.pop(); }
  constexpr void visit_operand(const cursor<Host>& /*at*/, category /*kind*/) const {}

  static constexpr void finish() {}

 private:
  struct targets {
    bool for_break = false;
    bool for_continue = false;
  };

  constexpr bool is_loop_update(node_of<Host> loop, node_of<Host> node) const {
    return is_a(host_, loop, category::loop) && host_.child(loop, loop_slot::update) == node;
  }

  constexpr targets targets_in(const cursor<Host>& at, category kind) const {
    if (is_loop(kind)) {
      return {true, true};
    }
    targets inherited = targets_.top();
    if (kind == category::function || is_loop_update(at.parent(), at.node())) {
      inherited = {};
    }
    inherited.for_break = inherited.for_break || kind == category::switch_;
    return inherited;
  }

  constexpr void check_jump(const cursor<Host>& at, category kind) const {
    if ((kind == category::break_ && !targets_.top().for_break) ||
        (kind == category::continue_ && !targets_.top().for_continue)) {
      state_.report(state_.checks.jumps, at, "this ", name_of(kind), " has no target");
    } else if (kind == category::break_if && (at.depth() >= 2 || state_.whole_tree) &&
               !ends_update(at)) {
      state_.report(state_.checks.jumps, at, "a break-if must end the update block of a loop");
    }
  }

  constexpr bool ends_update(const cursor<Host>& at) const {
    return at.depth() >= 2 && is_loop_update(at.ancestor(at.depth() - 2), at.parent()) &&
           at.slot() + 1 == host_.child_count(at.parent());
  }

  constexpr bool needs_expression(const cursor<Host>& at, category parent) const {
    switch (parent) {
      case category::function:
      case category::opaque:
        return false;
      case category::loop:
        return at.slot() == loop_slot::condition;
      case category::case_clause:
        return at.slot() + 1 != host_.child_count(at.parent());
      default:
        return !is_statement_slot(parent, at.slot());
    }
  }

  constexpr bool may_stand(const cursor<Host>& at, category kind) const {
    const category parent = host_.category(at.parent());
    if (needs_expression(at, parent)) {
      return is_expression(kind);
    }
    if (parent == category::switch_ && at.slot() == 1) {
      return kind == category::case_clause;
    }
    return kind != category::module && (kind != category::function || parent == category::module) &&
           (kind != category::case_clause || parent == category::switch_);
  }

  template <class Predicate>
  constexpr std::size_t count_children(const cursor<Host>& at, category kind,
                                       Predicate predicate) const {
    const auto children = children_of(host_, at.node());
    std::size_t count = 0;
    for (std::size_t slot = 0; slot < children.size(); ++slot) {
      count += is_a(host_, children[slot], kind) && predicate(children[slot]) ? 1 : 0;
    }
    return count;
  }

  constexpr void check_declarators(const cursor<Host>& at) const {
    const std::size_t count =
        count_children(at, category::declaration, [](node_of<Host> /*item*/) { return true; });
    if (count > 1) {
      state_.report(state_.checks.single_declarators, at, "this declaration has ", count,
                    " declarators");
    }
  }

  constexpr void check_defaults(const cursor<Host>& at) const {
    const auto is_default = [&](node_of<Host> clause) { return host_.is_default_case(clause); };
    if (count_children(at, category::case_clause, is_default) > 1) {
      state_.report(state_.checks.cases, at, "this switch has more than one default");
    }
  }

  const validation<Host>& state_;
  Host& host_;
  small_stack<targets> targets_;
};

}  // namespace heddle::detail
