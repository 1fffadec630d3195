// Turns nested expressions into statements with temporaries, so that a language that leaves the
// order of operands open, as Metal does, still evaluates them left to right. After ANGLE's
// SeparateCompoundExpressions.
//
//   a[i] = x + bump();   =>   let tmp = i;  let tmp_1 = x;  a[tmp] = tmp_1 + bump();
//
// Commas, and assignments inside expressions, become statements. `&&`, `||` and `?:` become `if`,
// always or only when an operand that they may skip needs statements. Constants, opaque nodes and
// module-scope initialisers stay whole, and what cannot be copied is not.
//
// Needs simple_loops, and establishes ordered_effects. Costs a few walks.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include <heddle/analysis/pass_order.hpp>
#include <heddle/core/properties.hpp>
#include <heddle/core/rebuild.hpp>
#include <heddle/host/factories.hpp>
#include <heddle/transform/detail/expression_separator.hpp>
#include <heddle/transform/separation.hpp>

namespace heddle {

// The operands of each expression in a function can be evaluated in any order.
struct ordered_effects {
  static constexpr std::string_view name = "ordered effects";

  template <semantics_tier Host>
  static constexpr void check(Host& host, diagnostics& messages) {
    detail::order_checker<Host> checker(host, messages);
    for_each_function(host, [&](node_of<Host> function) { walk(host, function, checker); });
  }
};

template <class Host>
concept separating_host = semantics_tier<Host> && editing_tier<Host> && makes_variables<Host> &&
                          makes_statements<Host> && makes_branches<Host> && makes_copies<Host>;

namespace detail {

template <class Host>
class statement_separator {
 public:
  using node = node_of<Host>;

  // With `marks`, it changes only the statements that hold a marked node.
  constexpr statement_separator(Host& host, separation policy,
                                const node_marks<Host>* marks = nullptr)
      : host_(host), policy_(policy), marks_(marks), finder_(host, policy), hoist_(host) {}

  constexpr step enter(any_node /*node*/, const cursor<Host>& at) {
    if (!at.parent()) {
      return step::descend;
    }
    const category above = host_.category(at.parent());
    const category kind = host_.category(at.node());
    if (is_expression(kind)) {
      return is_statement_slot(above, at.slot()) ? step::descend : step::skip;
    }
    return is_loop_header(host_, at.parent(), at.slot()) ? step::skip : step::descend;
  }

  constexpr edit<Host> rewrite(any_node /*node*/, const edit_cursor<Host>& at) {
    const category kind = host_.category(at.node());
    switch (kind) {
      case category::declaration:
        return is_a(host_, at.parent(), category::group) ? at.keep() : separate_declaration(at);
      case category::expression_statement: {
        const statement_run run = separate(at.node(), 0, {.discarded = true});
        return place(at, run, static_cast<bool>(at.child(0)));
      }
      case category::return_:
        return place(at, separate(at.node(), 0,
                                  {.discarded = at.child(0) && !host_.has_value(at.child(0))}));
      case category::switch_:
      case category::break_if:
        return place(at, separate_test(at.node()));
      case category::branch:
        return separate_chain(at);
      case category::group:
        return separate_group(at);
      default:
        return is_expression(kind) ? separate_bare(at) : at.keep();
    }
  }

 private:
  using use = typename expression_separator<Host>::use;

  constexpr bool needs_separating(node expression, use how) {
    if (marks_ != nullptr) {
      return holds_mark(host_, expression, *marks_);
    }
    return expression && (policy_ == separation::everything ||
                          (!how.discarded && is_update(host_.category(expression))) ||
                          finder_.has_nested_effect(expression));
  }

  constexpr statement_run separate(node parent, std::size_t slot, use how) {
    if (!needs_separating(host_.child(parent, slot), how)) [[likely]] {
      return {};
    }
    if (!expressions_) {
      expressions_.emplace(host_, hoist_, finder_.analysis(), policy_, marks_);
    }
    return expressions_->separate(parent, slot, how);
  }

  // The condition or the selector of a statement.
  constexpr statement_run separate_test(node statement) {
    statement_run run = separate(statement, 0, {});
    if (marks_ != nullptr && marks_->get(host_.child(statement, 0))) {
      hoist_.hoist_operand(run, statement, 0);
    }
    return run;
  }

  constexpr edit<Host> separate_bare(const edit_cursor<Host>& at) {
    const statement_run run = separate(at.parent(), at.slot(), {.discarded = true});
    return place(at, run, static_cast<bool>(host_.child(at.parent(), at.slot())));
  }

  // Whether a variable can be declared first, and then assigned by the arms of its initialiser.
  constexpr bool can_assign_later(symbol_of<Host> variable, node initialiser) {
    return is_a(host_, initialiser, category::conditional) && host_.is_mutable(variable) &&
           for_each_node(host_, initialiser, [&](node item) {
             const category kind = host_.category(item);
             const bool hidden = (kind == category::reference || kind == category::call) &&
                                 std::string_view(host_.name(host_.symbol_of(item))) ==
                                     std::string_view(host_.name(variable));
             return hidden ? step::stop : step::descend;
           });
  }

  constexpr statement_run separate_initialiser(node declaration) {
    const auto variable = host_.symbol_of(declaration);
    const bool assignable = can_assign_later(variable, host_.child(declaration, 0));
    return separate(declaration, 0, {.destination = assignable ? variable : symbol_of<Host>{}});
  }

  // Detaches a declaration, which goes after the statements of its initialiser unless they assign
  // it.
  constexpr void append_declaration(statement_run& all, node parent, std::size_t slot,
                                    statement_run needs) {
    const bool goes_first = !needs.empty() && !host_.child(host_.child(parent, slot), 0);
    hoist_.append(all, goes_first ? statement_run{} : needs);
    hoist_.append(all, host_.take(parent, slot));
    hoist_.append(all, goes_first ? needs : statement_run{});
  }

  constexpr edit<Host> separate_declaration(const edit_cursor<Host>& at) {
    const statement_run needs = separate_initialiser(at.node());
    if (needs.empty()) [[likely]] {
      return at.keep();
    }
    statement_run all;
    append_declaration(all, at.parent(), at.slot(), needs);
    return replace_by(at, all, false);
  }

  // No statement can stand among the declarators of `int a, b;`, so they become statements too.
  constexpr edit<Host> separate_group(const edit_cursor<Host>& at) {
    needs_.clear();
    for (std::size_t slot = 0; slot < host_.child_count(at.node()); ++slot) {
      const bool declares = is_a(host_, at.child(slot), category::declaration);
      needs_.push(declares ? separate_initialiser(at.child(slot)) : statement_run{});
    }
    if (std::all_of(needs_.begin(), needs_.end(), [](statement_run own) { return own.empty(); })) {
      return at.keep();
    }
    statement_run all;
    for (std::size_t slot = 0; slot < needs_.size(); ++slot) {
      append_declaration(all, at.node(), slot, needs_[slot]);
    }
    return replace_by(at, all, false);
  }

  constexpr edit<Host> separate_chain(const edit_cursor<Host>& at) {
    if (continues_chain(at)) {
      return at.keep();
    }
    needs_.clear();
    for (node arm = at.node(); arm; arm = next_arm(host_, arm)) {
      needs_.push(separate_test(arm));
    }
    return place(at, hoist_.place_conditions(at.node(), needs_.from(0)));
  }

  // Puts statements before the cursor's, which goes unless something `remains` of it.
  constexpr edit<Host> place(const edit_cursor<Host>& at, statement_run run, bool remains = true) {
    if (run.empty() && remains) [[likely]] {
      return at.keep();
    }
    if (remains) {
      hoist_.append(run, host_.take(at.parent(), at.slot()));
    }
    return replace_by(at, run, true);
  }

  constexpr edit<Host> replace_by(const edit_cursor<Host>& at, statement_run run, bool can_scope) {
    // A jump to a later case label must not pass the declaration of a temporary.
    if (can_scope && host_.category(at.parent()) == category::switch_) {
      return at.replace(hoist_.block(run));
    }
    return at.splice(hoist_.list(run));
  }

  Host& host_;
  separation policy_;
  const node_marks<Host>* marks_;
  effect_finder<Host> finder_;
  hoister<Host> hoist_;
  std::optional<expression_separator<Host>> expressions_;
  small_stack<statement_run, 8> needs_;
};

}  // namespace detail

struct separate_expressions {
  static constexpr std::string_view name = "separate-expressions";
  static constexpr auto needs = properties<simple_loops>;
  static constexpr auto establishes = properties<ordered_effects>;
  static constexpr auto preserves = properties<simple_loops>;
  static constexpr auto invalidates = properties<original_uniformity, final_names>;

  separation policy = separation::everything;

  template <separating_host Host>
  constexpr void run(Host& host, diagnostics& messages) const {
    if (host.language().compound_assignment_reads_first && !makes_operations<Host>) {
      messages.error(
          {}, "this language reads the target of `+=` first, so the adapter needs make_operation");
      return;
    }
    detail::statement_separator<Host> separator(host, policy);
    for_each_function(
        host, [&](node_of<Host> function) { rebuild(host, function, separator, messages); });
  }
};

}  // namespace heddle
