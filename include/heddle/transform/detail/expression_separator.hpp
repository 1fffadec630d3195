// Separates one expression, children first, into statements and what stays in its slot.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <heddle/core/small_stack.hpp>
#include <heddle/core/walk.hpp>
#include <heddle/transform/clone.hpp>
#include <heddle/transform/detail/hoisting.hpp>
#include <heddle/transform/detail/operands.hpp>
#include <heddle/transform/separation.hpp>

namespace heddle::detail {

template <class Host>
class expression_separator {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  // What becomes of an expression's value.
  struct use {
    bool discarded = false;
    // A variable that it goes straight to, which the arms of `?:` can assign themselves.
    symbol destination{};
  };

  constexpr expression_separator(Host& host, hoister<Host>& hoist, effect_analysis<Host>& analysis,
                                 separation policy, const node_marks<Host>* marks)
      : host_(host), hoist_(hoist), analysis_(analysis), policy_(policy), marks_(marks) {}

  // Returns the statements to run first. The slot is left null if they do all the work.
  constexpr statement_run separate(node parent, std::size_t slot, use how) {
    analysis_.forget_locals();
    root_ = {.parent = parent, .slot = slot, .how = how};
    walk(host_, host_.child(parent, slot), *this);
    return operands_.pop().statements;
  }

  constexpr step enter(any_node /*node*/, const cursor<Host>& at) {
    const context own = at.parent() ? context_of(at) : root_;
    if (stays_whole(host_, at.node())) {
      operands_.push({own.parent, own.slot, {}, {}, analysis_.of_operation(at.node())});
      return step::skip;
    }
    contexts_.push(own);
    contexts_.top().first_operand = operands_.size();
    return step::descend;
  }

  constexpr void leave(any_node /*node*/, const cursor<Host>& at) {
    const context own = contexts_.pop();
    const category kind = host_.category(at.node());
    if (kind == category::conditional && own.slot == 2 && is_a(host_, at.parent(), kind)) {
      return;  // The first `?:` of a chain deals with the operands of them all.
    }
    const std::span<part> parts = operands_.from(own.first_operand);
    part result{own.parent, own.slot};
    if (kind == category::logical_and || kind == category::logical_or) {
      short_circuit(at.node(), parts[0], parts[1], result);
    } else if (kind == category::conditional) {
      choose(at.node(), own, parts, result);
    } else if (kind == category::comma) {
      sequence(own, parts, result);
    } else if (is_update(kind)) {
      update(at.node(), own, parts, result);
    } else {
      operate(at.node(), parts, result);
    }
    operands_.truncate(own.first_operand);
    operands_.push(result);
  }

 private:
  using part = operand<Host>;

  struct context {
    node parent{};
    std::size_t slot = 0;
    use how{};
    std::size_t first_operand = 0;
    // For the arm of a `?:`, one more than the index of the context whose result it is.
    std::size_t owner = 0;
    bool declares_destination = false;
  };

  constexpr context context_of(const cursor<Host>& at) const {
    const context& above = contexts_.top();
    context own{.parent = at.parent(), .slot = at.slot()};
    const category kind = host_.category(at.parent());
    if (kind == category::comma) {
      own.how.discarded = above.how.discarded || at.slot() + 1 < host_.child_count(at.parent());
    } else if (kind == category::conditional && at.slot() != 0) {
      own.how.discarded = above.how.discarded;
      own.owner = above.owner != 0 ? above.owner : contexts_.size();
    } else if (kind == category::assignment && at.slot() == 1 && above.how.discarded &&
               is_a(host_, host_.child(at.parent(), 0), category::reference)) {
      own.how.destination = host_.symbol_of(host_.child(at.parent(), 0));
    }
    return own;
  }

  constexpr node held_by(const part& item) const { return host_.child(item.parent, item.slot); }
  constexpr node take(const part& item) { return take_any(host_, item.parent, item.slot); }

  constexpr void put(const part& item, node value) {
    if (value) {
      host_.put(item.parent, item.slot, value);
    } else {
      take(item);
    }
  }

  constexpr void absorb(part& result, const part& item) {
    hoist_.append(result.statements, item.statements);
    result.hoisted |= item.hoisted;
    result.remaining |= item.remaining;
  }

  constexpr void hoist_operand(part& item) {
    hoist_.hoist_operand(item.statements, item.parent, item.slot);
    item.mark_hoisted();
  }

  constexpr void hoist_subscripts(part& item) {
    hoist_.hoist_subscripts(item.statements, item.parent, item.slot);
    item.mark_hoisted();
  }

  // Turns what stays of an operand into a statement, unless it does nothing.
  constexpr void evaluate(part& item) {
    const node rest = take(item);
    if (rest && (is_computation(host_.category(rest)) || item.remaining.writes != regions::none)) {
      hoist_.append(item.statements, host_.make_statement(rest));
    }
    item.mark_hoisted();
  }

  constexpr bool is_marked(const part& item) const {
    return marks_ != nullptr && held_by(item) && marks_->get(held_by(item));
  }

  // Whether the policy wants a statement for an operand even if order does not call for one.
  constexpr bool policy_hoists(const part& item) const {
    return policy_ == separation::everything || is_marked(item) ||
           (policy_ == separation::side_effects && item.remaining.writes != regions::none);
  }

  // Makes the operands of a node that evaluates them all independent of each other.
  constexpr void order(node parent, std::span<part> parts) {
    effects later;
    for (std::size_t slot = parts.size(); slot-- > 0;) {
      part& item = parts[slot];
      if (!stays_a_place(host_, parent, slot)) {
        item.read();
      }
      const category above = host_.category(parent);
      const bool stored_directly =
          slot == 1 && (is_marked(item) ? above == category::assignment : is_update(above));
      item.goes_first =
          conflict(item.remaining, later) ||
          (!stored_directly && policy_hoists(item) && is_operation(host_, held_by(item)));
      later |= item.all();
    }
    // Forwards, so that temporaries are numbered in the order of their statements.
    for (part& item : parts) {
      if (item.goes_first) {
        stays_a_place(host_, parent, item.slot) ? hoist_subscripts(item) : hoist_operand(item);
      }
    }
  }

  constexpr void operate(node operation, std::span<part> parts, part& result) {
    order(operation, parts);
    for (const part& item : parts) {
      absorb(result, item);
    }
    result.remaining |= analysis_.of_operation(operation);
    const category kind = host_.category(operation);
    if (is_access(kind)) {
      result.place = parts[0].place;
    } else if (kind == category::reference || kind == category::dereference) {
      result.place = analysis_.of_place(operation);
    }
  }

  constexpr void short_circuit(node operation, part& left, part& right, part& result) {
    left.read();
    right.read();
    if (policy_hoists(left) || policy_hoists(right) || !right.statements.empty()) {
      result.flag = left.flag ? left.flag : hoist_.flag();
      if (!left.flag) {
        hoist_.append(left.statements, host_.make_declaration(result.flag, take(left)));
      }
      hoist_.assign(right.statements, result.flag, take(right));
      node test = host_.make_reference(result.flag);
      test = host_.category(operation) == category::logical_or ? host_.make_not(test) : test;
      const node body = hoist_.block(std::exchange(right.statements, {}));
      hoist_.append(left.statements, host_.make_branch(test, body, node{}));
      left.mark_hoisted();
      right.mark_hoisted();
      put(result, host_.make_reference(result.flag));
    }
    absorb(result, left);
    absorb(result, right);
  }

  // `parts` is a condition and an arm for each `?:` of a chain, and then the last arm.
  constexpr void choose(node operation, context own, std::span<part> parts, part& result) {
    bool lowers =
        policy_ != where_order_matters && (own.how.discarded || host_.is_copyable(operation));
    for (std::size_t index = 0; index < parts.size(); ++index) {
      parts[index].read();
      lowers = lowers || (index != 0 && !parts[index].statements.empty()) ||
               !held_by(parts[index]) || is_marked(parts[index]);
    }
    if (!lowers) {
      for (const part& item : parts) {
        absorb(result, item);
      }
      return;
    }
    context& owner = own.owner != 0 ? contexts_[own.owner - 1] : own;
    if (!own.how.discarded && !owner.how.destination) {
      owner.how.destination = hoist_.temporary(operation, mutability::assignable);
      owner.declares_destination = true;
    }
    const symbol destination = own.how.discarded ? symbol{} : owner.how.destination;
    if (own.declares_destination) {
      hoist_.append(result.statements, host_.make_declaration(destination, node{}));
    }
    hoist_.append(result.statements, make_chain(parts, destination));
    for (const part& item : parts) {
      result.hoisted |= item.all();
    }
    put(result, own.declares_destination ? host_.make_reference(destination) : node{});
  }

  constexpr node make_arm(part& arm, symbol destination) {
    if (destination && held_by(arm)) {
      hoist_.assign(arm.statements, destination, take(arm));
    } else {
      evaluate(arm);
    }
    return hoist_.block(arm.statements);
  }

  constexpr statement_run make_chain(std::span<part> parts, symbol destination) {
    std::vector<statement_run> needs(parts.size() / 2);
    node chain = make_arm(parts.back(), destination);
    for (std::size_t arm = needs.size(); arm-- > 0;) {
      if (is_marked(parts[2 * arm])) {
        hoist_operand(parts[2 * arm]);
      }
      needs[arm] = parts[2 * arm].statements;
      const node then = make_arm(parts[2 * arm + 1], destination);
      const bool is_bare = host_.language().has_else_if || arm + 1 == needs.size();
      const node otherwise = is_bare ? chain : block_of(host_, {chain});
      chain = host_.make_branch(take(parts[2 * arm]), then, otherwise);
    }
    statement_run run = hoist_.place_conditions(chain, needs);
    hoist_.append(run, chain);
    return run;
  }

  constexpr void sequence(const context& own, std::span<part> parts, part& result) {
    for (part& item : parts) {
      const bool yields = &item == &parts.back() && !own.how.discarded;
      yields ? item.read() : evaluate(item);
      if (yields && is_marked(item) && host_.has_value(held_by(item))) {
        hoist_operand(item);
      }
      absorb(result, item);
    }
    put(result, take(parts.back()));
    detach_value(result);
  }

  // A value that looks like a place must not be mistaken for one by a member or a subscript.
  constexpr void detach_value(part& result) {
    if (result.slot == 0 && held_by(result) && is_access(host_.category(result.parent))) {
      hoist_operand(result);
    }
  }

  constexpr void update(node operation, const context& own, std::span<part> parts, part& result) {
    const category kind = host_.category(operation);
    if (kind == category::assignment && !held_by(parts[1])) {
      absorb(result, parts[1]);  // The arms of a `?:` have done the assigning.
      result.hoisted.writes = result.hoisted.writes | parts[0].place;
      put(result, node{});
      return;
    }
    order(operation, parts);
    const bool value_changes_target =
        kind == category::compound_assignment && overlap(parts[1].all().writes, parts[0].place);
    node old_value{};
    if (value_changes_target && host_.language().compound_assignment_reads_first) {
      hoist_subscripts(parts[0]);
      old_value = hoist_.keep(parts[0].statements, clone(host_, held_by(parts[0])));
      // The value becomes an operand of `old + value`.
      if (policy_ == separation::everything && is_operation(host_, held_by(parts[1]))) {
        hoist_operand(parts[1]);
      }
    } else if (value_changes_target || (kind == category::assignment && !own.how.discarded)) {
      hoist_operand(parts[1]);
    }
    if (!own.how.discarded && kind != category::assignment) {
      hoist_subscripts(parts[0]);
    }
    for (const part& item : parts) {
      absorb(result, item);
    }
    result.remaining |= analysis_.of_operation(operation);
    if (old_value || !own.how.discarded) {
      hoist_update(operation, own, parts, old_value, result);
    }
  }

  constexpr void hoist_update(node operation, const context& own, std::span<part> parts,
                              node old_value, part& result) {
    const bool assigns = host_.category(operation) == category::assignment;
    node value = own.how.discarded ? node{} : clone(host_, held_by(parts[assigns ? 1 : 0]));
    const bool reads_after = value && !assigns && !is_postfix_increment(host_, operation);
    if (value && !assigns && !reads_after) {
      value = hoist_.keep(result.statements, value);
    }
    hoist_.append(result.statements, old_value ? recombine(operation, parts, old_value)
                                               : host_.make_statement(take(result)));
    put(result, value);
    result.mark_hoisted();
    if (reads_after) {
      result.remaining.reads = parts[0].place;
      detach_value(result);
    }
  }

  // `x += v` becomes `x = old + v`.
  constexpr node recombine([[maybe_unused]] node operation, [[maybe_unused]] std::span<part> parts,
                           [[maybe_unused]] node old_value) {
    if constexpr (makes_operations<Host>) {
      const node combined = host_.make_operation(operation, old_value, take(parts[1]));
      return host_.make_assignment(take(parts[0]), combined);
    } else {
      return {};
    }
  }

  Host& host_;
  hoister<Host>& hoist_;
  effect_analysis<Host>& analysis_;
  separation policy_;
  const node_marks<Host>* marks_;
  context root_;
  small_stack<context, 16> contexts_;
  small_stack<part, 16> operands_;
};

}  // namespace heddle::detail
