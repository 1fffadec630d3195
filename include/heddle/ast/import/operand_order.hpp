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

#include <cstddef>

#include <heddle/analysis/effects.hpp>
#include <heddle/ast/import/program.hpp>

namespace heddle::ast::detail::importing {

template <class Host>
class operand_order {
 public:
  operand_order(Host& host, source_program& program)
      : host_(host), program_(program), analysis_(host) {}

  // Takes an expression whose operands are finished, and its copy.
  void finish(const cursor<Host>& at, source_node_id id) {
    source_node& copy = program_.nodes[id];
    const effects own = analysis_.of_operation(at.node());
    effects total = own | order_operands(at, id);
    if (copy.kind == category::compound_assignment) {
      order_target(at, id);
    }
    if (!at.parent() || !stays_a_place(host_, at.parent(), at.slot())) {
      total.reads = total.reads | analysis_.of_place(at.node());
    }
    effects_[id] = total;
    // A call that writes nothing may still cost much, or never end.
    copy.has_effect = copy.has_effect || copy.kind == category::call ||
                      own.writes != regions::none || overlap(own.reads, regions::activity);
    if (!is_expression(program_[copy.parent].kind)) {
      analysis_.forget_locals();
    }
  }

 private:
  static constexpr bool orders_its_operands(category kind) {
    return kind == category::logical_and || kind == category::logical_or ||
           kind == category::conditional || kind == category::comma;
  }

  // Returns the effects of them all.
  effects order_operands(const cursor<Host>& at, source_node_id id) {
    effects later;
    for (std::size_t slot = program_.child_count(id); slot-- > 0;) {
      const source_node_id operand = program_.child(id, slot);
      if (conflict(effects_.get(operand), later) && !orders_its_operands(program_[id].kind)) {
        program_.nodes[operand].early =
            is_place(at, slot) ? early_work::subscripts : early_work::value;
      }
      later |= effects_.get(operand);
    }
    return later;
  }

  bool is_place(const cursor<Host>& at, std::size_t slot) const {
    const category root = host_.category(access_root(host_, at.child(slot)));
    return stays_a_place(host_, at.node(), slot) &&
           (root == category::reference || root == category::dereference);
  }

  // Languages differ on when `x += f()` reads an `x` that `f` writes.
  void order_target(const cursor<Host>& at, source_node_id id) {
    const source_node_id value = program_.child(id, 1);
    if (!overlap(effects_.get(value).writes, analysis_.of_place(at.child(0)))) {
      return;
    }
    if (program_.language.compound_assignment_reads_first) {
      program_.nodes[program_.child(id, 0)].early = early_work::subscripts_and_value;
    } else {
      program_.nodes[value].early = early_work::value;
    }
  }

  Host& host_;
  source_program& program_;
  effect_analysis<Host> analysis_;
  side_table<source_node_id, effects> effects_;
};

}  // namespace heddle::ast::detail::importing
