// Lists the writes to a function's integer variables, and finds the variables that can change in
// some other way.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include <heddle/analysis/detail/range_evaluator.hpp>
#include <heddle/core/side_table.hpp>
#include <heddle/core/small_stack.hpp>
#include <heddle/core/walk.hpp>

namespace heddle::detail {

// A policy for walk. Writes are numbered in the order in which a walk leaves them, and loops in the
// order in which it enters them.
template <class Host>
class write_survey {
 public:
  using node = node_of<Host>;
  using symbol = symbol_of<Host>;

  static constexpr std::uint32_t no_write = std::numeric_limits<std::uint32_t>::max();

  struct write {
    node statement{};  // A declaration or an update.
    symbol variable{};
    std::uint32_t next = no_write;  // To the same variable.
    node on_each_pass_of{};         // The loop, if no pass can go round without it.
  };

  struct loop_facts {
    std::uint32_t end = 0;  // The number of the first write after the loop.
    bool has_continue = false;
  };

  explicit write_survey(Host& host) : host_(host) {}

  // Returns false if the function has a node that may write anything.
  bool survey(node function) {
    writes_.clear();
    loops_.clear();
    open_loops_.clear();
    for (std::size_t index = 0; index < host_.parameter_count(function); ++index) {
      if (passing_of(host_, function, index) != passing::value) {
        variables_[host_.parameter(function, index)].escapes = true;
      }
    }
    return walk(host_, function, *this);
  }

  std::span<const write> writes() const { return writes_.from(0); }
  std::span<const loop_facts> loops() const { return loops_.from(0); }

  // Whether a variable is an integer that only the listed writes change.
  bool is_tracked(symbol variable) const {
    return is_local_integer(variable) && !escapes(variable);
  }

  bool escapes(symbol variable) const { return variables_.get(variable).escapes; }

  // The first write of a variable that has not been passed yet.
  std::uint32_t next_write(symbol variable) const { return variables_.get(variable).next; }
  void pass(const write& done) { variables_[done.variable].next = done.next; }

  void enter(is<category::loop> /*node*/) { open_loop(); }
  void enter(is<category::do_while> /*node*/) { open_loop(); }
  void leave(is<category::loop> /*node*/) { close_loop(); }
  void leave(is<category::do_while> /*node*/) { close_loop(); }
  step enter(is<category::opaque> /*node*/) const { return step::stop; }

  void enter(is<category::continue_> /*node*/) {
    if (!open_loops_.empty()) {
      loops_[open_loops_.top()].has_continue = true;
    }
  }

  void enter(is<category::address_of> /*node*/, const cursor<Host>& at) { escape(at.child(0)); }
  void enter(is<category::call> /*node*/, const cursor<Host>& at) { lend(at.node(), false); }

  void enter(is<category::intrinsic> /*node*/, const cursor<Host>& at) {
    lend(at.node(), host_.effect(at.node()) == intrinsic_effect::unknown);
  }

  void leave(is<category::assignment> /*node*/, const cursor<Host>& at) { update(at); }
  void leave(is<category::compound_assignment> /*node*/, const cursor<Host>& at) { update(at); }
  void leave(is<category::increment> /*node*/, const cursor<Host>& at) { update(at); }

  void leave(is<category::declaration> /*node*/, const cursor<Host>& at) {
    if (const symbol variable = host_.symbol_of(at.node()); is_local_integer(variable)) {
      add({at.node(), variable});
    }
  }

 private:
  struct variable_facts {
    std::uint32_t next = no_write;
    std::uint32_t last = no_write;
    bool escapes = false;
  };

  bool is_local_integer(symbol variable) const {
    if (!is_function_scope(host_.storage(variable))) {
      return false;
    }
    const type_facts facts = host_.describe_type(host_.symbol_type(variable));
    return facts.family == type_family::numeric && is_32_bit_integer(facts.scalar) &&
           facts.rows == 1;
  }

  void open_loop() {
    open_loops_.push(loops_.size());
    loops_.emplace();
  }

  void close_loop() { loops_[open_loops_.pop()].end = static_cast<std::uint32_t>(writes_.size()); }

  void escape(node place) {
    if (const symbol variable = variable_of(host_, place)) {
      variables_[variable].escapes = true;
    }
  }

  void lend(node call, bool may_write_any) {
    if (!may_write_any && !host_.language().has_output_parameters) {
      return;
    }
    for (std::size_t slot = 0; slot < host_.child_count(call); ++slot) {
      if (may_write_any || passing_of(host_, call, slot) != passing::value) {
        escape(host_.child(call, slot));
      }
    }
  }

  // A write inside an expression may be skipped, and changes what the other operands read.
  bool is_inside_expression(const cursor<Host>& at) const {
    const category above = host_.category(at.parent());
    return above == category::comma ? is_expression(host_.category(at.ancestor(at.depth() - 2)))
                                    : is_expression(above);
  }

  void update(const cursor<Host>& at) {
    const symbol variable = variable_of(host_, at.child(0));
    if (!variable || !is_local_integer(variable)) {
      return;
    }
    if (is_inside_expression(at) || host_.category(at.child(0)) != category::reference) {
      escape(at.child(0));
    } else {
      add({at.node(), variable, no_write, loop_that_always_runs(at)});
    }
  }

  node loop_that_always_runs(const cursor<Host>& at) const {
    constexpr std::size_t most_levels = 4;
    for (std::size_t level = at.depth(); level != 0 && at.depth() - level < most_levels; --level) {
      const node above = at.ancestor(level - 1);
      const category kind = host_.category(above);
      if (is_loop(kind)) {
        const bool is_update_slot =
            kind == category::loop && host_.child(above, loop_slot::update) == at.ancestor(level);
        return is_update_slot || !loops_[open_loops_.top()].has_continue ? above : node{};
      }
      if (kind != category::block && kind != category::expression_statement &&
          kind != category::comma) {
        break;
      }
    }
    return {};
  }

  void add(const write& found) {
    const auto number = static_cast<std::uint32_t>(writes_.size());
    variable_facts& known = variables_[found.variable];
    (known.next == no_write ? known.next : writes_[known.last].next) = number;
    known.last = number;
    writes_.push(found);
  }

  Host& host_;
  small_stack<write, 64> writes_{scratch_of(host_)};
  small_stack<loop_facts> loops_;
  small_stack<std::size_t, 8> open_loops_;
  side_table<symbol, variable_facts> variables_{scratch_of(host_)};
};

}  // namespace heddle::detail
