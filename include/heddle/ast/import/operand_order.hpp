// Decides which operands must be evaluated before the import goes on to the next one.
//
//   words[0] = g + f(g);   =>   let tmp = g;
//                               var v = g;  let tmp_1 = f(&v);  g = v;
//                               words[0] = tmp + tmp_1;
//
// The import moves parts of an expression into statements ahead of it. An operand that conflicts
// with a later one is therefore moved too, after which what is left can run in any order. Two
// effects that only seem to conflict cost a temporary.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <utility>

#include <heddle/analysis/effects.hpp>
#include <heddle/ast/import/program.hpp>
#include <heddle/core/small_stack.hpp>

namespace heddle::ast::detail::importing {

template <class Host>
class operand_order {
 public:
  operand_order(Host& host, source_program& program) : host_(host), program_(program) {}

  // Takes an expression whose operands are finished, and its copy.
  void finish(const cursor<Host>& at, source_node_id id) {
    source_node& copy = program_.nodes[id];
    const effects bound = may_do(at.node(), copy);
    // A call that writes nothing may still cost much, or never end.
    copy.has_effect |= bound.is_observable();
    parts_.push({at.node(), at.parent(), id});
    if (is_expression(program_[copy.parent].kind)) {
      has_nested_write_ |= bound.writes != regions::none;
      return;
    }
    if (std::exchange(has_nested_write_, false)) {
      order_parts();
    }
    parts_.clear();
  }

 private:
  struct part {
    node_of<Host> item;
    node_of<Host> parent;
    source_node_id id;
  };

  // No less than what the node itself writes. This needs no analysis, and most expressions need no
  // more than this.
  effects may_do(node_of<Host> item, const source_node& copy) const {
    if (copy.kind != category::intrinsic) {
      const bool writes = may_touch_memory(copy.kind) && copy.kind != category::load &&
                          copy.kind != category::load_element;
      return {.writes = writes ? regions::all : regions::none};
    }
    const auto is_output = [&](source_node_id id) { return program_[id].passed != passing::value; };
    return std::ranges::any_of(program_.child_lists[copy.children], is_output)
               ? effects{.writes = regions::all}
               : effects_of(host_.effect(item));
  }

  // Goes through one whole expression, operands first.
  void order_parts() {
    if (!analysis_) {
      analysis_.emplace(host_);
    }
    for (const part& each : parts_) {
      effects total = analysis_->of_operation(each.item);
      total |= order_operands(each);
      if (program_[each.id].kind == category::compound_assignment) {
        order_target(each);
      }
      if (!each.parent || !stays_a_place(host_, each.parent, program_[each.id].slot)) {
        total.reads = total.reads | analysis_->of_place(each.item);
      }
      effects_[each.id] = total;
    }
    analysis_->forget_locals();
  }

  // Returns the effects of them all.
  effects order_operands(const part& user) {
    effects later;
    for (std::size_t slot = program_.child_count(user.id); slot-- > 0;) {
      const source_node_id operand = program_.child(user.id, slot);
      if (conflict(effects_.get(operand), later) && !sequences_operands(program_[user.id].kind)) {
        program_.nodes[operand].early =
            is_place(user.item, slot) ? early_work::subscripts : early_work::value;
      }
      later |= effects_.get(operand);
    }
    return later;
  }

  bool is_place(node_of<Host> user, std::size_t slot) const {
    const category root = host_.category(access_root(host_, host_.child(user, slot)));
    return stays_a_place(host_, user, slot) &&
           (root == category::reference || root == category::dereference);
  }

  // Languages differ on when `x += f()` reads an `x` that `f` writes.
  void order_target(const part& update) {
    const source_node_id value = program_.child(update.id, 1);
    if (!overlap(effects_.get(value).writes, analysis_->of_place(host_.child(update.item, 0)))) {
      return;
    }
    if (program_.language.compound_assignment_reads_first) {
      program_.nodes[program_.child(update.id, 0)].early = early_work::subscripts_and_value;
    } else {
      program_.nodes[value].early = early_work::value;
    }
  }

  Host& host_;
  source_program& program_;
  small_stack<part, 32> parts_;  // Of the whole expression so far.
  bool has_nested_write_ = false;
  std::optional<effect_analysis<Host>> analysis_;
  side_table<source_node_id, effects> effects_;
};

}  // namespace heddle::ast::detail::importing
